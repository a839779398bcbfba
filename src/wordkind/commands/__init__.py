"""The public functions. Each joins the packages below it into one job that a user has."""
