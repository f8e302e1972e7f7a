//! The speeds as a bar chart.

use std::fmt::Write;

use crate::solving::Speeds;

const SERIES: [(&str, &str); 3] =
    [("tdoku", "#9aa3ad"), ("Ninefold, one at a time", "#e69f00"), ("Ninefold, batch", "#0072b2")];
const LEFT: f64 = 130.0;
const BARS_WIDTH: f64 = 520.0;

/// An SVG document with three bars for each set.
pub fn draw(rows: &[Speeds]) -> String {
    let scale = BARS_WIDTH / rows.iter().map(|row| row.batch.max(row.single)).fold(1.0, f64::max);
    let height = 70 + 54 * rows.len();
    let mut body = String::new();
    for (i, (label, colour)) in SERIES.iter().enumerate() {
        let x = LEFT + [0.0, 80.0, 270.0][i];
        let _ = write!(body, r#"<rect x="{x}" y="36" width="12" height="12" fill="{colour}"/>"#);
        let _ = writeln!(body, r#"<text x="{}" y="47">{label}</text>"#, x + 17.0);
    }
    for (i, row) in rows.iter().enumerate() {
        let (top, name) = (64 + 54 * i, row.name.replace('&', "&amp;").replace('<', "&lt;"));
        let _ = writeln!(
            body,
            r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#,
            LEFT - 8.0,
            top + 26
        );
        for (j, speed) in [row.tdoku, row.single, row.batch]
            .into_iter()
            .enumerate()
            .filter(|(_, speed)| !speed.is_nan())
        {
            let (y, width, colour) = (top + 14 * j, speed * scale, SERIES[j].1);
            let _ = write!(
                body,
                r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="12" fill="{colour}"/>"#
            );
            let _ = writeln!(
                body,
                r#"<text x="{:.1}" y="{}" font-size="11">{speed:.1}×</text>"#,
                LEFT + width + 4.0,
                y + 10
            );
        }
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" width="700" font-family="sans-serif" font-size="13">
<rect width="700" height="{height}" fill="white"/>
<text x="{LEFT}" y="22" font-size="15" font-weight="bold">Solve and prove unique: times the speed of the sudoku crate</text>
{body}</svg>
"#
    )
}
