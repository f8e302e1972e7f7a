//! What `watch` draws. Brackets and signs tell each kind of cell, so that colour only adds to it.

use indicatif::HumanCount;
use ninefold::scene::Lattice;
use ninefold::text::{Border, write_bordered};
use ninefold::trace::Event;
use ninefold::{Cell, Digit};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::Show;

const KEYS: [(&str, &str); 7] = [
    ("space", "play"),
    ("← →", "step"),
    ("+ -", "speed"),
    ("s", "strategy"),
    ("c", "clashes"),
    ("r", "restart"),
    ("q", "quit"),
];

#[derive(Clone, Copy)]
enum Look {
    Given,
    Guess,
    Placed,
    Erased,
    Rejected,
    Clash,
    Blank,
}

impl Look {
    fn span(self, symbol: char) -> Span<'static> {
        let ([left, right], style) = match self {
            Look::Given => (['[', ']'], Style::new().bold()),
            Look::Guess => ([' ', ' '], Style::new().cyan()),
            Look::Placed => (['>', '<'], Style::new().green().bold().reversed()),
            Look::Erased => (['x', 'x'], Style::new().red().bold().reversed()),
            Look::Rejected => (['?', '?'], Style::new().yellow().bold().reversed()),
            Look::Clash => (['!', '!'], Style::new().yellow().bold()),
            Look::Blank => ([' ', ' '], Style::new().dim()),
        };
        Span::styled(format!("{left}{symbol}{right}"), style)
    }
}

/// The space around the parts of the screen.
#[derive(Clone, Copy)]
struct Spacing {
    /// The columns between the grid and the pseudocode.
    gutter: u16,
    /// The blank rows under the heading, the grid and the sentence.
    gap: u16,
}

const ROOMY: Spacing = Spacing { gutter: 3, gap: 1 };
/// With this, a 9×9 with all its cages just fits 80×24.
const TIGHT: Spacing = Spacing { gutter: 2, gap: 0 };

pub fn draw(frame: &mut Frame<'_>, show: &Show) {
    let (area, side, keys) = (frame.area(), side(show), keys());
    let needs = |grid: &Text<'_>, Spacing { gutter, gap }| {
        let width = (grid.width() as u16 + gutter + side.width() as u16).max(keys.width() as u16);
        // A variant gives up its blank rows before the first lines of its rules.
        let gaps = if show.lattices.is_some() { 6 } else { 3 };
        (width + 2, grid.height().max(side.height()) as u16 + 5 + gaps * gap)
    };
    // The best way to show it comes first.
    let choices = match &show.lattices {
        Some([full, compact]) => vec![
            (Some(full), ROOMY),
            (Some(full), TIGHT),
            (Some(compact), ROOMY),
            (Some(compact), TIGHT),
        ],
        None => vec![(None, ROOMY)],
    };
    let mut wanted = Vec::new();
    let choice = choices.into_iter().find_map(|(lattice, spacing)| {
        let grid = grid(show, lattice);
        let (width, height) = needs(&grid, spacing);
        wanted.push(format!("{width}×{height}"));
        (width <= area.width && height <= area.height).then_some((lattice, grid, spacing))
    });
    let Some((lattice, grid, Spacing { gutter, gap })) = choice else {
        let message = format!(
            "The window is too small: it is {}×{}, and this needs {}. Enlarge it, or press q.",
            area.width,
            area.height,
            wanted[wanted.len() - 1]
        );
        return frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
    };
    let body_height = grid.height().max(side.height()) as u16;
    let rows = [1 + gap, body_height + gap, 2 + gap, 1, 1].map(Constraint::Length);
    let [head, body, sentence, legend_row, keys_row, rest] =
        Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)]))
            .areas(area.inner(Margin::new(1, 0)));
    let columns = [grid.width() as u16 + gutter, side.width() as u16];
    let [left, right] = Layout::horizontal(columns.map(Constraint::Length)).areas(body);
    frame.render_widget(heading(show), head);
    frame.render_widget(grid, left);
    frame.render_widget(side, right);
    frame.render_widget(
        Paragraph::new(show.player.sentence()).bold().wrap(Wrap { trim: true }),
        sentence,
    );
    frame.render_widget(legend(show), legend_row);
    frame.render_widget(keys, keys_row);
    if let Some(lattice) = lattice {
        // Past the first two choices, the grid has had to give up its regions and cages.
        let advice = (wanted.len() > 2)
            .then(|| format!("A window of {} would show the regions and cages.", wanted[1]));
        frame.render_widget(rules(lattice, advice, rest), rest);
    }
}

/// As much of the rules as there is room for.
fn rules(lattice: &Lattice, advice: Option<String>, room: Rect) -> Text<'static> {
    let mut lines = Vec::from_iter(advice.into_iter().chain(lattice.key(room.width.into())));
    match usize::from(room.height) {
        height if lines.len() < height => lines.insert(0, String::new()),
        height @ 2.. if lines.len() > height => lines[height - 1] = "…".into(),
        _ => {}
    }
    lines.into_iter().map(Line::from).collect()
}

fn heading(show: &Show) -> Line<'static> {
    let state = match show.playing {
        _ if show.player.has_ended() => "ended",
        Some(_) => "playing",
        None => "paused",
    };
    let speed = HumanCount(show.steps_a_second().into());
    Line::from(vec![
        "Backtracking: ".into(),
        show.strategy.name().bold(),
        format!("   {state}, steps a second: {speed}").into(),
    ])
}

fn look(show: &Show, cell: Cell) -> (Look, Option<Digit>) {
    let held = show.player.grid().get(cell);
    match show.player.event() {
        Some(Event::Place { cell: at, .. }) if at == cell => (Look::Placed, held),
        Some(Event::Erase { cell: at, digit, .. }) if at == cell => (Look::Erased, Some(digit)),
        Some(Event::Reject { cell: at, digit, .. } | Event::Forbid { cell: at, digit, .. })
            if at == cell =>
        {
            (Look::Rejected, Some(digit))
        }
        Some(Event::Reject { clash: Some((at, _)), .. }) if at == cell => (Look::Clash, held),
        Some(Event::Unsolvable) if show.culprits.contains(&cell) => (Look::Clash, held),
        _ if show.player.givens().get(cell).is_some() => (Look::Given, held),
        _ => (if held.is_some() { Look::Guess } else { Look::Blank }, held),
    }
}

fn grid(show: &Show, lattice: Option<&Lattice>) -> Text<'static> {
    // The borders, with a zero byte in the place of each cell.
    let (shape, mut frame) = (show.player.grid().shape(), Vec::new());
    match lattice {
        Some(lattice) => lattice.write(&mut frame, &mut |out, _| out.push(0)),
        None => write_bordered(&mut frame, shape, Border::Unicode, (3, 0), |out, _| out.push(0)),
    }
    let mut cells = shape.cells().map(|cell| look(show, cell));
    let line = |line: &str| {
        let mut spans = Vec::new();
        for (place, border) in line.split('\0').enumerate() {
            let cell = (place > 0).then(|| cells.next()).flatten();
            spans.extend(cell.map(|(look, digit)| look.span(show.symbols.spell(digit))));
            spans.push(Span::raw(border.to_owned()));
        }
        Line::from(spans)
    };
    String::from_utf8_lossy(&frame).lines().map(line).collect()
}

fn side(show: &Show) -> Text<'static> {
    let player = &show.player;
    let code =
        show.strategy.pseudocode().into_iter().enumerate().map(|(number, code)| {
            match number == player.line() {
                true => Line::from(format!("▶ {code:37}")).bold().reversed(),
                false => Line::from(format!("  {code:37}")),
            }
        });
    let counts = [
        ("step", player.step()),
        ("depth", player.depth()),
        ("placements", player.placements()),
        ("backtracks", player.backtracks()),
    ];
    let counts =
        counts.map(|(name, count)| Line::from(format!("  {name:12}{}", HumanCount(count))));
    code.chain([Line::default()]).chain(counts).collect()
}

fn legend(show: &Show) -> Line<'static> {
    let looks = [
        (Look::Given, "given"),
        (Look::Guess, "guess"),
        (Look::Placed, "placed"),
        (Look::Erased, "erased"),
        (Look::Rejected, "rejected"),
        (Look::Clash, "clash"),
    ];
    let shown =
        looks.into_iter().take(if show.rejections || !show.culprits.is_empty() { 6 } else { 4 });
    shown.flat_map(|(look, name)| [look.span('1'), format!(" {name}  ").into()]).collect()
}

fn keys() -> Line<'static> {
    KEYS.into_iter().flat_map(|(key, action)| [key.bold(), format!(" {action}  ").dim()]).collect()
}
