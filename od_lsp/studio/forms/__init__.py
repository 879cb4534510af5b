"""The questions that an agent asks in a `<question-form>`, and their answers."""
