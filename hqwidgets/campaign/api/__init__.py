"""The campaign as programs see it: `Campaign`, `Contest` and `Rehearsal`."""
