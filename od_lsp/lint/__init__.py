"""The rule engine, fixes, suppression and reports."""
