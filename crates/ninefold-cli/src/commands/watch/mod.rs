//! The `watch` command: backtracking, step by step, in the terminal.

mod screen;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use ninefold::scene::Lattice;
use ninefold::text::{Record, Symbols};
use ninefold::trace::{DEMONSTRATION, Player, Strategy, trace};
use ninefold::{AsPuzzle, Breach, Cell, Puzzle, Refusal};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::{cursor, execute};

use crate::flags::{Reading, strategies};
use crate::input::{Input, Source};
use crate::report::{Status, with_remedy};
use crate::signals;

/// In steps a second.
const SPEEDS: [u32; 12] = [1, 2, 4, 8, 16, 32, 64, 250, 1000, 10_000, 100_000, 1_000_000];

/// The longest wait for a key, and so the time between two frames at speed.
const FRAME: Duration = Duration::from_millis(30);

#[derive(Args)]
pub struct Watch {
    /// Which blank to fill next [default: fewest-candidates, or first-blank with no input]
    #[arg(long, ignore_case = true, value_parser = strategies())]
    strategy: Option<Strategy>,
    /// Also show each digit that is passed over
    #[arg(long)]
    rejections: bool,
    /// Wait for a key before the first step
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    reading: Reading,
}

/// What is being shown.
struct Show {
    puzzle: Puzzle,
    symbols: Symbols,
    /// The borders of a variant: in full, and for a small window.
    lattices: Option<[Lattice; 2]>,
    /// The givens that keep the search from beginning.
    culprits: Vec<Cell>,
    strategy: Strategy,
    rejections: bool,
    player: Player,
    /// A place in [`SPEEDS`].
    speed: usize,
    /// While it plays, the part of a step that is due.
    playing: Option<f64>,
    /// Whether it is running to the end, until the next key.
    rushing: bool,
}

impl Watch {
    pub fn run(&self) -> Result<Status> {
        ensure!(
            io::stdout().is_terminal(),
            "watch needs a terminal; trace writes the same steps as text"
        );
        let (puzzle, symbols, usual) = match self.first_record()? {
            Some((source, Record { line, symbols, puzzle })) => {
                let puzzle = puzzle.map_err(|error| {
                    anyhow!("{source}:{line}: {}: {}", error.verdict(), with_remedy(&error.fault()))
                })?;
                (puzzle, symbols, Strategy::FewestCandidates)
            }
            None => (DEMONSTRATION.parse()?, Symbols::Standard, Strategy::FirstBlank),
        };
        let (strategy, rejections) = (self.strategy.unwrap_or(usual), self.rejections);
        let player =
            Player::new(trace(&puzzle, strategy).with_rejections(rejections).with_symbols(symbols));
        let speed = if player.grid().shape().size() < 9 { 1 } else { 3 };
        let playing = (!self.paused).then_some(0.0);
        let lattices = player.rules().map(|rules| [Lattice::new(rules), Lattice::compact(rules)]);
        let culprits = match puzzle.as_puzzle().conflict() {
            Some(conflict) => conflict.cells.to_vec(),
            None => Breach::of(&puzzle).iter().flat_map(Breach::cells).collect(),
        };
        let mut show = Show {
            puzzle,
            symbols,
            lattices,
            culprits,
            strategy,
            rejections,
            player,
            speed,
            playing,
            rushing: false,
        };

        // Ratatui restores the terminal after a panic. The lock keeps the show from drawing again.
        signals::before_death(|| {
            let mut screen = io::stdout().lock();
            let _ = ratatui::try_restore().and_then(|()| execute!(screen, cursor::Show));
            screen
        })?;
        thread::Builder::new().spawn(end_with_terminal)?;
        let ended = ratatui::try_init().and_then(|terminal| show.run(terminal));
        let _ = ratatui::try_restore();
        ended?;
        Ok(Status::Fine)
    }

    /// The first record of the input, if any input is given.
    fn first_record(&self) -> Result<Option<(String, Record)>> {
        if self.reading.inputs.is_empty() && io::stdin().is_terminal() {
            return Ok(None);
        }
        let mut input = Input::new(
            Source::resolve(&self.reading.inputs)?,
            self.reading.options()?,
            Default::default(),
        );
        let block = input.next_block(1)?;
        let first =
            block.and_then(|it| Some((it.source.to_string(), it.records.into_iter().next()?)));
        ensure!(first.is_some(), "there is no puzzle in the input");
        Ok(first)
    }
}

/// Once the terminal has hung up, the wait for a key never returns, and SIGHUP may be ignored.
fn end_with_terminal() {
    while io::stdout().is_terminal() {
        thread::sleep(Duration::from_secs(1));
    }
    process::exit(Status::Trouble as i32);
}

impl Show {
    fn run(&mut self, mut terminal: DefaultTerminal) -> io::Result<()> {
        let mut last = Instant::now();
        loop {
            terminal.draw(|frame| screen::draw(frame, self))?;
            let key = if event::poll(FRAME)? { event::read()? } else { Event::FocusGained };
            // If the steps cannot keep up, the show slows down and the keys still work.
            self.play(std::mem::replace(&mut last, Instant::now()).elapsed().min(2 * FRAME));
            if key.as_key_press_event().is_some_and(|key| !self.press(key)) {
                return Ok(());
            }
        }
    }

    fn steps_a_second(&self) -> u32 {
        SPEEDS[if self.rushing { SPEEDS.len() - 1 } else { self.speed }]
    }

    fn play(&mut self, time: Duration) {
        let Some(due) = self.playing else { return };
        let due = due + time.as_secs_f64() * f64::from(self.steps_a_second());
        self.player.seek(self.player.step() + due as u64);
        self.playing = (!self.player.has_ended()).then_some(due.fract());
    }

    /// Says whether to go on.
    fn press(&mut self, key: KeyEvent) -> bool {
        let step = self.player.step();
        self.rushing = key.code == KeyCode::End;
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return false;
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return false,
            KeyCode::Char(' ') if self.player.has_ended() => {
                self.player.seek(0);
                self.playing = Some(0.0);
            }
            KeyCode::Char(' ') => self.playing = self.playing.xor(Some(0.0)),
            KeyCode::Right | KeyCode::Char('l') => self.pause_at(step + 1),
            KeyCode::Left | KeyCode::Char('h') => self.pause_at(step.saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('r') => self.pause_at(0),
            KeyCode::End => self.playing = Some(0.0),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('s') => {
                self.restart(Strategy::ALL[1 - self.strategy as usize], self.rejections)
            }
            KeyCode::Char('c') => self.restart(self.strategy, !self.rejections),
            _ => {}
        }
        true
    }

    fn pause_at(&mut self, step: u64) {
        self.playing = None;
        self.player.seek(step);
    }

    fn restart(&mut self, strategy: Strategy, rejections: bool) {
        (self.strategy, self.rejections) = (strategy, rejections);
        self.player = Player::new(
            trace(&self.puzzle, strategy).with_rejections(rejections).with_symbols(self.symbols),
        );
    }
}
