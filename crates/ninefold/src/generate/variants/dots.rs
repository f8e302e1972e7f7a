//! Marks that need no room: dots, X and V, and sandwich clues.

use super::{Fresh, Recipe, Sheet};
use crate::grid::rules::Rule;
use crate::random::Random;

/// Every mark that is true of the solution: the sandwiches, and then the others in random order.
pub(super) fn lay(recipe: &Recipe, sheet: &Sheet<'_>, random: &mut Random) -> Vec<Rule> {
    let (size, mut marks) = (sheet.size, Vec::new());
    for cell in (0..size * size).filter(|_| recipe.has(Fresh::Kropki) || recipe.has(Fresh::Xv)) {
        for other in sheet.neighbours(cell).filter(|&other| other > cell) {
            let (a, b) = (sheet.digit(cell), sheet.digit(other));
            let mark = |name, value| sheet.rule(name, value, [cell, other]);
            let xv =
                (recipe.has(Fresh::Xv) && matches!(a + b, 5 | 10)).then(|| mark("xv", Some(a + b)));
            let dot = match (a.max(b) == 2 * a.min(b), (a - b).abs() == 1) {
                _ if !recipe.has(Fresh::Kropki) => None,
                (true, _) => Some(mark("ratio", None)),
                (_, true) => Some(mark("difference", None)),
                _ => None,
            };
            // A border has room for one mark, unless negative rules call for both.
            match (xv, dot) {
                (Some(xv), Some(dot)) if recipe.may_drop(&dot) => marks.push(xv),
                (Some(xv), Some(dot)) if recipe.may_drop(&xv) => marks.push(dot),
                (xv, dot) => marks.extend(xv.into_iter().chain(dot)),
            }
        }
    }
    random.shuffle(&mut marks);
    let lines = (0..size).map(|row| (row * size, 1)).chain((0..size).map(|col| (col, size)));
    let sandwiches = lines.filter(|_| recipe.has(Fresh::Sandwich)).map(|(first, step)| {
        let is_filling = |&digit: &i64| digit != 1 && digit != size as i64;
        let digits = (0..size).map(|place| sheet.digit(first + place * step));
        let total = digits.skip_while(is_filling).skip(1).take_while(is_filling).sum();
        sheet.rule("sandwich", Some(total), [first, first + (size - 1) * step])
    });
    sandwiches.chain(marks).collect()
}
