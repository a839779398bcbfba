"""Monaghan and Christiansen's (2004) networks."""
