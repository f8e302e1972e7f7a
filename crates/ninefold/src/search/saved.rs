//! A hunt as text, to be taken up again.

use serde::{Deserialize, Serialize};

use super::hunt::Course;
use super::moves::Move;
use super::round::{Lead, class};
use super::{Find, Hunt, HuntError, Pattern, Quarry};
use crate::grid::{Grid, parse_classic};
use crate::solve::Solver;

const VERSION: u32 = 1;

/// Puzzles are lines.
#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    quarry: String,
    /// As text, since not every reader of JSON holds 64 bits.
    seed: String,
    course: Course,
    best: Option<String>,
    ready: Vec<String>,
    starts: Vec<String>,
    /// Each with its nearness, resistance, next move and tightness.
    leads: Vec<(String, i32, u32, Move, i32)>,
    /// The fingerprints of the leads that it is done with, as sixteen hexadecimal digits each.
    followed: String,
}

fn damaged(cause: impl ToString) -> HuntError {
    HuntError::Damaged(cause.to_string())
}

impl Hunt {
    /// All that it has come to, as JSON, but for the finds that it has handed out.
    pub fn save(&self) -> String {
        let lead =
            |it: &Lead| (it.grid().to_string(), it.nearness, it.resistance, it.next, it.tightness);
        let saved = Saved {
            version: VERSION,
            quarry: self.quarry.to_string(),
            seed: self.seed.to_string(),
            course: self.course.clone(),
            best: self.best.as_ref().map(|it| it.puzzle.to_string()),
            ready: self.ready.iter().map(|it| it.1.puzzle.to_string()).collect(),
            starts: self.starts.iter().map(Grid::to_string).collect(),
            leads: self.leads.iter().map(lead).collect(),
            followed: self.followed.iter().map(|it| format!("{it:016x}")).collect(),
        };
        serde_json::to_string(&saved).expect("it is plain data")
    }

    /// Takes up a saved hunt for the same quarry. Tell it of the earlier finds with [`Hunt::know`].
    pub fn resume(quarry: &Quarry, saved: &str) -> Result<Hunt, HuntError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(saved).map_err(damaged)?;
        if version != VERSION {
            return Err(damaged(format_args!(
                "its version is {version}, and this release reads {VERSION}"
            )));
        }
        let saved: Saved = serde_json::from_str(saved).map_err(damaged)?;
        let (mut hunt, solver) =
            (Hunt::new(quarry, saved.seed.parse().map_err(damaged)?)?, Solver::new());
        if saved.quarry != quarry.to_string() {
            return Err(HuntError::OtherQuarry(saved.quarry));
        }
        let grid = |text: &String| {
            let grid = text.as_bytes().try_into().ok().and_then(|cells| parse_classic(cells, b'0'));
            let fits = |grid: &Grid| {
                quarry.pattern.is_none_or(|it| it == Pattern::of(grid))
                    && solver.solve(grid).is_ok()
            };
            grid.filter(fits)
                .ok_or_else(|| damaged(format_args!("{text:.81} is no proper puzzle of its kind")))
        };
        let find = |text: &String| {
            let puzzle = grid(text)?;
            Ok::<_, HuntError>(Find {
                grade: quarry.rating.as_ref().and_then(|_| solver.rate(&puzzle).ok()),
                puzzle,
            })
        };
        for (text, nearness, resistance, next, tightness) in saved.leads {
            hunt.recall(Lead {
                nearness,
                resistance,
                next,
                tightness,
                fingerprint: 0,
                clues: Hunt::admit(&grid(&text)?)?,
            });
        }
        for digits in saved.followed.as_bytes().chunks(16) {
            hunt.followed
                .push(u64::from_str_radix(&String::from_utf8_lossy(digits), 16).map_err(damaged)?);
        }
        hunt.seen.extend(&hunt.followed);
        for text in &saved.ready {
            let find = find(text)?;
            hunt.offer(class(&find.puzzle), find);
        }
        hunt.starts = saved.starts.iter().map(grid).collect::<Result<_, _>>()?;
        (hunt.course, hunt.best) = (saved.course, saved.best.as_ref().map(find).transpose()?);
        Ok(hunt)
    }
}
