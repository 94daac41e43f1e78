use super::{BAR_COLOUR, END, TOP, closed, escaped, opening, shortened, text};
use crate::render::{one_in, precise};

/// One bar across for each name, with its chance at its end, since a rare one has no length.
pub fn named_bars(title: &str, subtitle: &str, bars: &[(&str, f64)]) -> String {
    const ROW: f64 = 24.0;
    const START: f64 = 200.0;
    const LENGTH: f64 = 370.0;
    let bottom = TOP + ROW * bars.len() as f64;
    let mut parts = opening(title, subtitle, bottom + ROW);
    let longest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
    for (row, &(name, chance)) in bars.iter().enumerate() {
        let (top, length) = (TOP + ROW * row as f64, LENGTH * chance / longest);
        parts.extend([
            text(START - 8.0, top + 16.0, END, &shortened(name, 24)),
            format!(
                r#"<rect x="{START}" y="{:.1}" width="{length:.1}" height="18" fill="{BAR_COLOUR}"><title>{}</title></rect>"#,
                top + 3.0,
                escaped(name)
            ),
            text(START + length + 8.0, top + 16.0, "", &format!("{} ({})", precise(chance), one_in(chance))),
        ]);
    }
    parts.push(format!(r##"<path d="M{START} {TOP}V{bottom}" stroke="#222"/>"##));
    closed(&parts)
}
