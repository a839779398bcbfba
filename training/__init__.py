"""Train the prior that ships with wordkind. docs/prior.md explains how."""
