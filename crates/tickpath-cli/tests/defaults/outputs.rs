//! An output holds all that safety needs, and harms no other file.
