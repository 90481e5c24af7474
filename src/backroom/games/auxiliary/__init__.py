"""The Auxiliary Units: worker placement in occupied London. See `rules.md`."""
