//! Tinted cells: windows, extra regions, clones, indexers, minima and maxima. And the diagonals.

use super::outline::{Area, Levels};
use super::painter::{BOTTOM_FIRST, Item, Painter, SAMPLE, letter};
use super::{Colour, Layer, Mark};
use crate::grid::rules::{Badge, Hue, Look};

/// Areas take these in turn.
const HUES: [Hue; 7] =
    [Hue::Slate, Hue::Yellow, Hue::Green, Hue::Purple, Hue::Orange, Hue::Teal, Hue::Pink];

pub fn draw(painter: &mut Painter, items: &[Item<'_>]) {
    let is_shaded = |item: &&Item<'_>| {
        matches!(
            item.look,
            Look::Areas(_)
                | Look::Clones
                | Look::Named(..)
                | Look::Cells(Badge::Inward | Badge::Outward)
        )
    };
    // A lone area needs no edge. Among others, it might merge with one or lie under it.
    let is_alone = items.iter().filter(is_shaded).count() == 1;
    let (mut levels, mut areas, mut clones) = (Levels::new(painter.size), 0, 0);
    for Item { placed, look, note } in items {
        let (colour, cells) = (painter.ink.colour(HUES[areas % HUES.len()]), &placed.cells);
        let mut shade = |painter: &mut Painter, cells: &[usize], has_edge: bool| {
            let area = tint(painter, cells, colour);
            let level = levels.take(cells);
            if has_edge {
                // The outermost edge passes outside any tag, which need not blank it out.
                let layer = if level == 0 { Layer::Grid } else { Layer::Line };
                let edge = Mark::path(area.outline(0.048 + 0.075 * level as f32), true);
                painter.add(edge.stroked(colour.deep(), 0.025).on(layer));
            }
            area.parts()
        };
        match look {
            Look::Areas(list) => {
                for cells in list {
                    let parts = shade(painter, cells, !is_alone);
                    if parts.len() > 1 && !is_alone {
                        let letter = painter.next_letter();
                        tag_each(painter, &parts, &letter);
                    }
                }
                painter.sample(*note, swatch(colour, !is_alone, ""));
                areas += 1;
            }
            Look::Clones => {
                let (one, other) = cells.split_at(cells.len() / 2);
                let parts = [shade(painter, one, true), shade(painter, other, true)].concat();
                let shift = |n: usize| {
                    let (from, to) = (painter.centre(one[n]), painter.centre(other[n]));
                    [to[0] - from[0], to[1] - from[1]]
                };
                let name = letter(clones).to_ascii_uppercase();
                if parts.len() == 2 && (1..one.len()).all(|n| shift(n) == shift(0)) {
                    tag_each(painter, &parts, &name);
                } else {
                    // One is not simply the other moved, so each cell must say which is its twin.
                    for (n, &cell) in cells.iter().enumerate() {
                        tag_each(painter, &[vec![cell]], &format!("{name}{}", n % one.len() + 1));
                    }
                }
                painter.sample(*note, swatch(colour, true, "A"));
                (areas, clones) = (areas + 1, clones + 1);
            }
            Look::Named(hue, name) => {
                let colour = painter.ink.colour(*hue);
                tint(painter, cells, colour);
                cells.iter().for_each(|&cell| tag_each(painter, &[vec![cell]], name));
                painter.sample(*note, swatch(colour, false, name));
            }
            Look::Cells(Badge::Inward | Badge::Outward) => {
                tint(painter, cells, painter.ink.colour(Hue::Grey));
            }
            Look::Diagonals(drawn) => {
                let colour = painter.ink.colour(Hue::Blue).deep();
                let lines = |left: f32, top: f32, side: f32| {
                    let ends = [[top, top + side], [top + side, top]].into_iter().zip(drawn);
                    let run =
                        |([from, to], _): ([f32; 2], _)| vec![[left, from], [left + side, to]];
                    Mark::path(ends.filter(|it| *it.1).map(run).collect(), false)
                };
                painter.add(lines(0.0, 0.0, painter.size as f32).stroked(colour, 0.025));
                painter.sample(*note, vec![lines(0.6, 0.1, 0.8).stroked(colour, 0.06)]);
            }
            _ => {}
        }
    }
}

fn tint(painter: &mut Painter, cells: &[usize], colour: Colour) -> Area {
    let area = Area::new(painter.size, cells);
    painter.add(Mark::path(area.outline(0.0), true).filled(colour.pale()).on(Layer::Shade));
    cells.iter().for_each(|&cell| painter.tints[cell] = colour.pale());
    area
}

/// Letters go at the bottom right, which leaves the top left to the totals of cages.
fn tag_each(painter: &mut Painter, parts: &[Vec<usize>], text: &str) {
    for part in parts {
        let from_last = Vec::from_iter(part.iter().rev().copied());
        painter.tag(&from_last, BOTTOM_FIRST, text, Colour::BLACK);
    }
}

fn swatch(colour: Colour, has_edge: bool, name: &str) -> Vec<Mark> {
    let patch = Mark::rect(SAMPLE, [1.7, 0.85], 0.0).filled(colour.pale());
    let patch = if has_edge { patch.stroked(colour.deep(), 0.05) } else { patch };
    let name = (!name.is_empty()).then(|| Mark::label(SAMPLE, name, 0.6, 1.5));
    [patch].into_iter().chain(name).collect()
}
