//! Gives each result the marks that count for it, and finds those that need another look.

use std::collections::{BTreeMap, HashMap};

use super::adjustments::{Adjustments, Mark, Score, Slot};
use super::gradebook::{Column, Gradebook};
use super::history::{Basis, History, Record, key};
use super::student_result::{Grade, StudentResult, is_mistake_id};
use crate::grader::model::Outcome;
use crate::grader::text::{Locale, plain, say};

/// A spreadsheet saves `+10` as `10`. A new score of up to this much that lowers a grade may have been such a change.
const LARGEST_BONUS: f64 = 30.0;

/// Why a mark needs another look.
#[derive(Clone, Copy, PartialEq)]
pub enum Concern {
    /// The student has handed in something else. The mark still counts.
    Redelivered,
    /// The score that the mark was made on was this one. The mark still counts.
    Regraded(f64),
    /// The student no longer makes the mistake that was marked, so the mark does not count.
    MistakeGone,
    /// The row was typed by hand and lowers the score a lot, as `+10` does when a spreadsheet drops its sign.
    MayLackSign,
    /// The delivery has no file by that name, so the one that Cotejo finds is graded.
    NoSuchFile,
}

impl Concern {
    /// What the teacher is told of it. `mark` is the one that it is about.
    pub fn words(self, mark: &Mark, lang: Locale) -> String {
        let (score, file) = (mark.score_text(), plain::text(&mark.file));
        match self {
            Self::Redelivered => say!(
                lang,
                "La entrega cambió después del ajuste, que sigue contando.",
                "The delivery has changed since the adjustment, which still counts."
            ),
            Self::Regraded(then) => say!(
                lang,
                "La nota automática ya no es {then}, como cuando se hizo el ajuste, que sigue contando.",
                "The automatic score is no longer {then}, as it was for the adjustment, which still counts."
            ),
            Self::MistakeGone => say!(
                lang,
                "Ya no comete el error que se calificó, así que ese ajuste no cuenta.",
                "The mistake that was marked is gone, so that adjustment does not count."
            ),
            Self::MayLackSign => say!(
                lang,
                "El ajuste baja la nota a {score}. Si querías sumar, escribe '+{score}: las hojas de cálculo quitan el signo.",
                "The adjustment lowers the score to {score}. To add points, write '+{score}: spreadsheets drop a bare sign."
            ),
            Self::NoSuchFile => say!(
                lang,
                "La entrega no tiene un único archivo llamado «{file}», así que se corrigió como si no lo indicaras.",
                "The delivery has no one file called “{file}”, so it was graded as if none were named."
            ),
        }
    }
}

/// What comes to light as the marks are applied.
#[derive(Default)]
pub struct Findings {
    pub concerns: BTreeMap<Slot, Concern>,
    /// The history, brought up to date.
    pub history: History,
    /// The marks that were saved from the page, and that another program has since taken out of the file.
    pub overwritten: Vec<(Slot, Mark)>,
}

/// Works the marks out for one gradebook.
struct Marker<'m> {
    adjustments: &'m Adjustments<'m>,
    before: &'m History,
    found: Findings,
}

/// Applies the `adjustments` to the machine's results in `columns`.
pub fn mark<'a>(
    mut columns: Vec<Column<'a>>,
    adjustments: &Adjustments<'a>,
    history: &History,
    lang: Locale,
) -> (Gradebook<'a>, Findings) {
    let mut marker = Marker {
        adjustments,
        before: history,
        found: Findings::default(),
    };
    for (exercise, column) in columns.iter_mut().enumerate() {
        for (student, result) in column.standings.iter_mut().enumerate() {
            marker.mark_result(student, exercise, result);
        }
        marker.share_marks(exercise, &mut column.standings);
    }
    let whole = |student| adjustments.of(Slot::own(student, None));
    let book = Gradebook::new(adjustments.names.students, columns, whole, lang);
    if book.only().is_none() {
        for (student, total) in book.totals.iter().enumerate() {
            let (slot, now) = (Slot::own(student, None), book.basis(student));
            marker.review(slot, now, total.unadjusted, None);
        }
    }
    (book, marker.found)
}

impl Marker<'_> {
    fn mark_result(&mut self, student: usize, exercise: usize, result: &mut StudentResult) {
        let (own, shared) = (
            Slot::own(student, Some(exercise)),
            Slot::shared(student, exercise),
        );
        let grade = result.grade();
        let mistake = grade.and_then(|grade| grade.mistake.as_ref());
        let score = grade.map(|grade| grade.score);
        self.review(shared, result.basis(), score, mistake);
        self.review(own, result.basis(), score, None);
        if grade.is_some_and(|grade| grade.delivery.lacks_named_file) {
            self.found.concerns.insert(own, Concern::NoSuchFile);
        }
        let mark = self.adjustments.of(shared);
        // A changed exercise gives the same program's mistake another id.
        let is_same_program = self.found.concerns.get(&shared) != Some(&Concern::Redelivered);
        if mistake.is_some_and(|id| *id == mark.mistake || is_same_program) {
            result.marks.of_mistake = mark;
        } else if !mark.is_empty() && grade.is_some() {
            self.found.concerns.insert(shared, Concern::MistakeGone);
        }
        result.marks.own = self.adjustments.of(own);
    }

    /// Records what the mark in `slot` was made on, and raises a concern if the work is `now` something else.
    fn review(
        &mut self,
        slot: Slot,
        now: Option<Basis>,
        unadjusted: Option<f64>,
        mistake: Option<&String>,
    ) {
        let (mark, names) = (self.adjustments.of(slot), self.adjustments.names);
        let name = key(slot, names);
        let work = key(Slot::own(slot.student, slot.exercise), names);
        let reported = self.before.reported.get(&work);
        if let Some(basis) = now.as_ref().or(reported) {
            self.found.history.reported.insert(work, basis.clone());
        }
        if let Some(lost) = self.before.overwritten(&name, &mark) {
            self.found.overwritten.push((slot, lost.clone()));
        }
        if mark.is_empty() {
            return;
        }
        let earlier = self.before.marks.get(&name);
        let known = earlier.filter(|own| own.mark == mark);
        let mut record = known.cloned().unwrap_or_else(|| Record {
            // A row that names a file is about that file, which the last reports may not have shown.
            basis: reported.filter(|_| mark.file.is_empty()).cloned(),
            mark: mark.clone(),
            replaced: Vec::new(),
        });
        if slot.is_shared && known.is_none() {
            match earlier.filter(|own| own.mark.mistake == mark.mistake) {
                // A new score for the same mistake is still about the delivery that made it.
                Some(earlier) => record.basis.clone_from(&earlier.basis),
                // With no history, an id that is not this delivery's was made on another.
                None if is_mistake_id(&mark.mistake) && mistake != Some(&mark.mistake) => {
                    record.basis = now.clone().map(|now| Basis {
                        delivery: Default::default(),
                        ..now
                    })
                }
                None => {}
            }
        }
        record.basis = record.basis.or(now.clone());
        let may_lack_sign =
            |score| 0.0 < score && score <= LARGEST_BONUS && Some(score) < unadjusted;
        // A comment holds whatever the score, and so does a change to the whole delivery, such as `-10` for lateness.
        let rests_on_score = match mark.score {
            Some(Score::To(_)) => true,
            Some(Score::By(_)) => slot.exercise.is_some(),
            None => slot.is_shared,
        };
        let concern = match (record.basis.as_ref().zip(now), mark.score) {
            (Some((then, now)), _) if then.delivery != now.delivery => Some(Concern::Redelivered),
            (Some((then, now)), _) if then.score != now.score && rests_on_score => {
                then.score.map(Concern::Regraded)
            }
            (_, Some(Score::To(score))) if record.replaced.is_empty() && may_lack_sign(score) => {
                Some(Concern::MayLackSign)
            }
            _ => None,
        };
        self.found
            .concerns
            .extend(concern.map(|concern| (slot, concern)));
        self.found.history.marks.insert(name, record);
    }

    /// Gives a mistake's mark to those who make it and have no row for it, as a late delivery has none.
    fn share_marks(&mut self, exercise: usize, results: &mut [StudentResult]) {
        // By the id of a mistake: each mark that may be its own, and whether that is certain.
        let mut offers = HashMap::<String, Vec<(&Mark, bool)>>::new();
        let rows = self.adjustments.marks.iter();
        for (slot, mark) in
            rows.filter(|(slot, _)| slot.is_shared && slot.exercise == Some(exercise))
        {
            let result = &results[slot.student];
            let made = result.grade().and_then(|grade| grade.mistake.clone());
            let (id, is_certain) = match made.filter(|_| !result.marks.of_mistake.is_empty()) {
                Some(id) if id != mark.mistake => (id, !self.found.concerns.contains_key(slot)),
                _ => (mark.mistake.clone(), true),
            };
            offers.entry(id).or_default().push((mark, is_certain));
        }
        for (student, result) in results.iter_mut().enumerate() {
            // That a program does not build, or never gets as far as an answer, says too little of it to pass a mark on.
            let is_telling = |grade: &&Grade| {
                grade.build == Some(true)
                    && (!grade.passes_nothing || grade.outcome == Outcome::WrongAnswer)
            };
            let made = result
                .grade()
                .filter(is_telling)
                .and_then(|grade| grade.mistake.as_ref());
            let offered = made.and_then(|id| offers.get(id));
            let Some(offered) = offered.filter(|_| result.marks.of_mistake.is_empty()) else {
                continue;
            };
            // A mark that awaits another look is given to nobody new, and taken from nobody.
            let name = key(Slot::shared(student, exercise), self.adjustments.names);
            let had_it = self.before.heirs.contains(&name);
            let mut marks = offered
                .iter()
                .filter(|(_, is_certain)| *is_certain || had_it);
            if let Some(&(first, _)) = marks.next()
                && marks.all(|(other, _)| other.says_as(first))
            {
                result.marks.of_mistake = first.clone();
                self.found.history.heirs.insert(name);
            }
        }
    }
}
