//! What the teacher says of one piece of work: a score, a comment, a file.

use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::grader::grading::score::rounded;
use crate::grader::text::{Locale, plain, say};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Score {
    /// A new score.
    To(f64),
    /// A change, such as `+10`.
    By(f64),
}

/// The cells of a row of `adjustments.csv` that say something. Any may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub score: Option<Score>,
    pub comment: String,
    pub file: String,
    /// Unless it is empty, the mark is for all who make this student's mistake. The page puts the mistake's id here.
    pub mistake: String,
}

/// All the marks that count for one score. The student's own is applied after that of their mistake.
#[derive(Clone, Default)]
pub struct Marks {
    pub of_mistake: Mark,
    pub own: Mark,
}

impl Score {
    /// Reads `70`, `72,5`, `70%`, `+10` or `-5`. An empty text is no score.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let tidy = text.trim().trim_end_matches('%').replace(',', ".");
        // Word processors turn a hyphen into a minus sign or a dash.
        let tidy = tidy.replace(['−', '–'], "-");
        let digits = tidy.strip_prefix(['+', '-']).unwrap_or(&tidy).trim();
        let is_plain = digits.chars().all(|c| c.is_ascii_digit() || c == '.');
        let number = digits.parse::<f64>().ok().filter(|_| is_plain);
        let number = number.with_context(|| {
            format!("the score {text:?} is neither a number, such as 70, nor a change, such as +10 or -5")
        })?;
        ensure!(number <= 100.0, "the score {text:?} is more than 100");
        Ok(Some(match tidy.chars().next() {
            Some('+') => Self::By(number),
            Some('-') => Self::By(0.0 - number),
            _ => Self::To(number),
        }))
    }

    /// The one score that does what this one and then `next` do.
    fn then(self, next: Self) -> Self {
        match (self, next) {
            (_, Self::To(_)) => next,
            (Self::To(score), Self::By(change)) => Self::To(within_range(score + change)),
            (Self::By(one), Self::By(other)) => Self::By((one + other).clamp(-100.0, 100.0)),
        }
    }

    /// A change needs a score to start from, and a new score does not.
    fn apply(self, score: Option<f64>) -> Option<f64> {
        match self {
            Self::To(new) => Some(within_range(new)),
            Self::By(change) => Some(within_range(score? + change)),
        }
    }
}

fn within_range(score: f64) -> f64 {
    rounded(score.clamp(0.0, 100.0), 2)
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::To(score) => write!(f, "{score}"),
            Self::By(change) => write!(f, "{change:+}"),
        }
    }
}

impl Mark {
    pub fn new(score: &str, comment: &str, file: &str) -> Result<Self> {
        let comment = comment.replace("\r\n", "\n").replace('\r', "\n");
        let comment = comment.replace('\u{A0}', " ");
        // A file with NUL in it is not read as text, and Ctrl-Z ends one.
        let tidy = |text: &str| text.replace(['\0', '\x1A'], "").trim().to_owned();
        Ok(Self {
            score: Score::parse(score)?,
            comment: tidy(&comment),
            file: tidy(file),
            mistake: String::new(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.score.is_none() && self.comment.is_empty() && self.file.is_empty()
    }

    /// The score as it is written in a cell.
    pub fn score_text(&self) -> String {
        self.score.map_or(String::new(), |score| score.to_string())
    }

    /// Adds a later row on the same work.
    pub fn add(&mut self, next: &Self) {
        self.score = match (self.score, next.score) {
            (Some(first), Some(second)) => Some(first.then(second)),
            (first, second) => first.or(second),
        };
        self.comment = format!("{}\n{}", self.comment, next.comment).trim().into();
        if !next.file.is_empty() {
            self.file.clone_from(&next.file);
        }
        self.mistake.clone_from(&next.mistake);
    }

    /// Whether two marks give the same score and comment, whichever mistake each was made for.
    pub fn says_as(&self, other: &Self) -> bool {
        (self.score, &self.comment) == (other.score, &other.comment)
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.of_mistake.is_empty() && self.own.is_empty()
    }

    pub fn apply(&self, machine: Option<f64>) -> Option<f64> {
        let scores = [self.of_mistake.score, self.own.score]
            .into_iter()
            .flatten();
        scores.fold(machine, |score, next| next.apply(score))
    }

    /// Puts the teacher's score in the first line of the `feedback`, and their comments after its first paragraph.
    /// `machine` is the score that the feedback gives, if there is any feedback.
    pub fn annotate(&self, feedback: &str, machine: Option<f64>, lang: Locale) -> String {
        let (mut text, mut note) = (feedback.to_owned(), String::new());
        match (machine, self.apply(machine)) {
            (Some(machine), Some(score)) if score != machine => {
                text = text.replacen(&lang.score(machine), &lang.score(score), 1);
                note = say!(
                    lang,
                    "Tu docente ajustó la nota. La corrección automática daba {machine}.\n",
                    "Your teacher adjusted the score. Automatic grading gave {machine}.\n"
                );
            }
            (None, Some(score)) => text = lang.score(score) + "\n",
            _ => {}
        }
        let mut comments = self
            .of_mistake
            .comment
            .lines()
            .chain(self.own.comment.lines())
            .peekable();
        if comments.peek().is_some() {
            note += lang.pick("Comentario de tu docente:\n", "Your teacher's comment:\n");
            note.extend(comments.map(|line| format!("  │ {}\n", plain::text(line))));
        }
        if !note.is_empty() {
            let end = text.find("\n\n").map_or(text.len(), |at| at + 1);
            text.insert_str(end, &format!("\n{note}"));
        }
        text
    }
}

#[test]
fn a_score_is_read_as_people_write_it() {
    for (text, score) in [
        (" 70 ", Score::To(70.0)),
        ("72,5", Score::To(72.5)),
        ("70 %", Score::To(70.0)),
        ("+ 10", Score::By(10.0)),
        ("−5", Score::By(-5.0)),
    ] {
        assert_eq!(Score::parse(text).unwrap(), Some(score), "{text}");
    }
    for text in ["7/10", "1e1", "nan", "--5", "101", "+", "diez"] {
        assert!(Score::parse(text).is_err(), "{text}");
    }
}
