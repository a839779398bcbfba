"""From paths and archives to decoded text, XML elements and rows of cells."""
