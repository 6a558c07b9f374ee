//! The colours and marks of the sides.

const CLASSES: [&str; 6] = ["side-a", "side-b", "side-c", "side-d", "side-e", "side-f"];

/// The class that gives an element the colour, mark and fill of a side, counted from 0. They repeat after six.
pub fn side_class(side: usize) -> &'static str {
    CLASSES[side % CLASSES.len()]
}
