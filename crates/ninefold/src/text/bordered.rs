//! The grid format: rows of cells, with lines between the boxes.

use crate::grid::{Cell, Shape};

/// The characters that draw the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// `+`, `-` and `|`.
    Ascii,
    /// Box-drawing characters.
    Unicode,
}

/// Appends a bordered grid. `write_cell` appends each cell, which must show as `width` characters.
/// `gap` spaces go between the cells, and between the cells and the lines.
pub fn write_bordered(
    out: &mut Vec<u8>,
    shape: Shape,
    border: Border,
    (width, gap): (usize, usize),
    mut write_cell: impl FnMut(&mut Vec<u8>, Cell),
) {
    let (across, down, joints) = match border {
        Border::Ascii => ("-", "|", [["+"; 3]; 3]),
        Border::Unicode => ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]]),
    };
    let side = across.repeat(shape.box_cols() * (width + gap) + gap);
    let [top, middle, bottom] = joints.map(|[left, joint, right]| {
        format!("{left}{}{right}\n", vec![side.as_str(); shape.box_rows()].join(joint))
    });
    let pad = |out: &mut Vec<u8>| out.resize(out.len() + gap, b' ');
    for row in 0..shape.size() {
        if row % shape.box_rows() == 0 {
            out.extend(if row == 0 { &top } else { &middle }.bytes());
        }
        for col in 0..shape.size() {
            if col % shape.box_cols() == 0 {
                out.extend(down.bytes());
                pad(out);
            }
            write_cell(out, Cell::new(row, col));
            pad(out);
        }
        out.extend(down.bytes().chain([b'\n']));
    }
    out.extend(bottom.bytes());
}
