//! Source text with `$holes`, and random choice among such texts.

use fastrand::Rng;

/// Replaces each `$hole`, from left to right, with what `fill` makes of its name.
pub fn expand(template: &str, mut fill: impl FnMut(&str) -> String) -> String {
    let mut pieces = template.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len());
        text += &fill(&piece[..end]);
        text += &piece[end..];
    }
    text
}

/// Fills the holes that `fillings` names, and leaves the others for later.
pub fn substitute(template: &str, fillings: &[(&str, &str)]) -> String {
    expand(template, |hole| match fillings.iter().find(|(name, _)| *name == hole) {
        Some((_, filling)) => (*filling).to_owned(),
        None => format!("${hole}"),
    })
}

/// A block with one entry of `lines` after another.
pub fn braced(lines: &[String]) -> String {
    let lines = lines.iter().flat_map(|entry| entry.lines());
    let inside = lines.fold(String::new(), |text, line| text + "    " + line + "\n");
    format!("{{\n{inside}}}")
}

pub trait Pick {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T;
    fn one_in(&mut self, odds: usize) -> bool;
}

impl Pick for Rng {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())]
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.usize(..odds) == 0
    }
}
