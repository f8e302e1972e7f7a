//! What `watch` draws. Brackets and signs tell each kind of cell, so that colour only adds to it.

use indicatif::HumanCount;
use ninefold::text::{Border, write_bordered};
use ninefold::trace::Event;
use ninefold::{Cell, Digit};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin};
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

pub fn draw(frame: &mut Frame<'_>, show: &Show) {
    let (grid, side) = (grid(show), side(show));
    let [grid_width, side_width] = [&grid, &side].map(|text| text.width() as u16);
    let body_height = grid.height().max(side.height()) as u16;
    let (keys, legend) = (keys(), legend(show));
    let (width, height) =
        ((grid_width + 3 + side_width).max(keys.width() as u16) + 2, body_height + 8);
    let area = frame.area();
    if area.width < width || area.height < height {
        let message = format!(
            "The window is too small: it is {}×{}, and this needs {width}×{height}. Enlarge it, or press q.",
            area.width, area.height
        );
        return frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
    }
    let rows = [2, body_height + 1, 3, 1, 1].map(Constraint::Length);
    let [head, body, sentence, legend_row, keys_row] =
        Layout::vertical(rows).areas(area.inner(Margin::new(1, 0)));
    let [left, right] =
        Layout::horizontal([grid_width + 3, side_width].map(Constraint::Length)).areas(body);
    frame.render_widget(heading(show), head);
    frame.render_widget(grid, left);
    frame.render_widget(side, right);
    frame.render_widget(
        Paragraph::new(show.player.sentence()).bold().wrap(Wrap { trim: true }),
        sentence,
    );
    frame.render_widget(legend, legend_row);
    frame.render_widget(keys, keys_row);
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
        Some(Event::Reject { cell: at, digit, .. }) if at == cell => (Look::Rejected, Some(digit)),
        Some(Event::Reject { clash: Some((at, _)), .. }) if at == cell => (Look::Clash, held),
        _ if show.player.givens().get(cell).is_some() => (Look::Given, held),
        _ => (if held.is_some() { Look::Guess } else { Look::Blank }, held),
    }
}

fn grid(show: &Show) -> Text<'static> {
    // The borders, with a zero byte in the place of each cell.
    let (shape, mut frame) = (show.player.grid().shape(), Vec::new());
    write_bordered(&mut frame, shape, Border::Unicode, (3, 0), |out, _| out.push(0));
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
    let shown = looks.into_iter().take(if show.rejections { 6 } else { 4 });
    shown.flat_map(|(look, name)| [look.span('1'), format!(" {name}  ").into()]).collect()
}

fn keys() -> Line<'static> {
    KEYS.into_iter().flat_map(|(key, action)| [key.bold(), format!(" {action}  ").dim()]).collect()
}
