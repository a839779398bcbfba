"""Pages and figures. The data is prepared first; templates and matplotlib only draw it."""
