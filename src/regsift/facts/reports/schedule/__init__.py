"""The schedule of investments: from printed lines to holdings that are checked against the total."""
