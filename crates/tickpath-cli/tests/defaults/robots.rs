//! What is said of a body or a site holds for every body, however it came in.
