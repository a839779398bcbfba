"""Interlinear text, as ELAN, FLEx and Toolbox hold it: tiers, the choice among them, and words."""
