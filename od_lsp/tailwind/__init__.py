"""What Tailwind 3 and 4 make of a class, worked out without Node."""
