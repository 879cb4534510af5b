"""Each capability once: a name, an input model and a result model."""
