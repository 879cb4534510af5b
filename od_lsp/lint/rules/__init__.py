"""One file a rule. The catalogue finds every module here."""
