"""Files in, rows out, one at a time. `Source` opens a file of any format."""
