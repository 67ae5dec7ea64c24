//! What needs a person: a golden that the class disputes, marks to look at again, doubts, files and zeros.

use maud::{Markup, html};

use super::{Page, feedback, folded};
use crate::grader::class::adjustments::Slot;
use crate::grader::class::doubts::Listed;
use crate::grader::class::marking::Concern;
use crate::grader::class::mistakes::Dispute;
use crate::grader::class::queue::Reason;
use crate::grader::digest::hash;
use crate::grader::text::plain;

/// Past these, the queue's entries are folded away.
const ENTRIES_SHOWN: usize = 6;

impl Page<'_> {
    pub(super) fn queue(&self) -> Markup {
        let (view, lang) = (self.view, self.lang);
        let kept = self.served.iter().flat_map(|served| &served.kept);
        let mut entries: Vec<_> = kept
            .map(|file| html! { li { b .count { "!" } p { (lang.rows_kept(file)) } } })
            .collect();
        for dispute in &view.disputes {
            let results = &self.book.columns[dispute.exercise].standings;
            let is_unmarked = |&student: &usize| results[student].marks.is_empty();
            if dispute.students.iter().any(is_unmarked) {
                entries.push(self.dispute(dispute));
            }
        }
        for (&slot, &concern) in &view.concerns {
            entries.push(self.second_look(slot, concern));
        }
        // A doubt that is settled stays on a page that is served, where it can be undone.
        let doubts = view
            .doubts
            .iter()
            .filter(|own| self.served.is_some() || own.ruling.is_none());
        entries.extend(doubts.map(|own| self.doubt(own)));
        for ((reason, exercise), students) in &view.queue {
            entries.push(self.item(reason, *exercise, students));
        }
        html! {
            @if self.served.is_some() || !entries.is_empty() {
                section #queue {
                    @if self.served.is_some() { span .keys { (lang.marking_keys()) } }
                    h2 { (lang.queue()) }
                    @if entries.is_empty() { p .clear { (lang.all_clear()) } }
                    (folded(&entries, ENTRIES_SHOWN, lang.more_to_review()))
                }
            }
        }
    }

    fn dispute(&self, dispute: &Dispute) -> Markup {
        let (lang, count) = (self.lang, dispute.students.len());
        let title = lang.dispute(count, dispute.out_of, &plain::text(&dispute.case.name));
        html! {
            li data-key={ "dispute" (dispute.exercise) } {
                b .count { (count) }
                div {
                    p {
                        (self.in_exercise(dispute.exercise, &title))
                        @if !dispute.others.is_empty() { " " (lang.other_disputed_cases(dispute.others.len())) }
                    }
                    (feedback::render(&self.case_example(dispute.case, lang.they_say(), &dispute.says)))
                    (self.who(&dispute.students, dispute.exercise))
                }
            }
        }
    }

    fn second_look(&self, slot: Slot, concern: Concern) -> Markup {
        let mark = self.view.adjustments.of(slot);
        let words = concern.words(&mark, self.lang);
        let may_stay = !matches!(concern, Concern::MistakeGone | Concern::NoSuchFile);
        html! {
            li data-key=(hash((slot.student, slot.exercise, slot.is_shared))) {
                b .count { "1" }
                div {
                    p { (slot.exercise.map_or(words.clone(), |own| self.in_exercise(own, &words))) }
                    (self.mark(&mark))
                    div .who { (self.link(slot.student, slot.exercise)) }
                }
                (self.concern_form(slot, may_stay))
            }
        }
    }

    fn doubt(&self, listed: &Listed) -> Markup {
        let (lang, doubt) = (self.lang, &listed.doubt);
        let origin = &self.book.columns[listed.exercise].exercise.origin;
        html! {
            li .settled[listed.ruling.is_some()] data-key=(hash((listed.exercise, &doubt.says, &doubt.means))) {
                b .count { (listed.students.len()) }
                div {
                    p {
                        (self.in_exercise(listed.exercise, &lang.question(doubt)))
                        @if doubt.is_nearly && !doubt.is_of_chance() { " " (lang.needs_tolerance()) }
                    }
                    (self.who(&listed.students, listed.exercise))
                }
                @if origin.folder().is_some() && !doubt.is_nearly { (self.doubt_form(listed)) }
            }
        }
    }

    fn item(&self, reason: &Reason, exercise: usize, students: &[usize]) -> Markup {
        let lang = self.lang;
        let title = match reason {
            Reason::NoFile => lang.no_file().into(),
            Reason::FileInDoubt => format!("{}.", lang.doubtful()),
            Reason::ZeroWithoutKey(key) => lang.zero_without_key(key),
            Reason::ZeroForWarnings => lang.zero_for_warnings().into(),
            Reason::ZeroForCrashes => lang.zero_for_crashes().into(),
        };
        let slots = students
            .iter()
            .map(|&student| Slot::own(student, Some(exercise)));
        html! {
            li data-key=(hash((exercise, &title))) {
                b .count { (students.len()) }
                div { p { (self.in_exercise(exercise, &title)) } (self.who(students, exercise)) }
                (self.accept_form(slots.collect()))
            }
        }
    }
}
