//! Times Minerva through each of its interfaces.

fn main() {}
