//! The teacher's marks: as text, and on a page that is served also as forms.
//!
//! A form holds its [`Target`] and the version of what it shows, and `marking.js` sends those back with its fields.

use maud::{Markup, html};

use super::Page;
use crate::grader::class::adjustments::{Mark, Slot};
use crate::grader::class::change::{self, Target};
use crate::grader::class::doubts::Listed;
use crate::grader::class::mistakes::Mistake;
use crate::grader::text::plain;

impl Page<'_> {
    /// The mark on one student's work. `programs` are the files that may be graded for it.
    pub(super) fn own_form(&self, slot: Slot, title: &str, programs: &[String]) -> Markup {
        let (lang, mark) = (self.lang, self.view.adjustments.of(slot));
        let typed = (!mark.file.is_empty() && !programs.contains(&mark.file)).then_some(&mark.file);
        let graded = slot
            .exercise
            .and_then(|own| self.book.columns[own].standings[slot.student].grade());
        let has_choice = programs.len() > 1
            || !mark.file.is_empty()
            || graded.is_some_and(|own| own.build.is_none());
        let fields = html! {
            small { (title) }
            (self.fields(&mark, lang.comment()))
            @if has_choice && (typed.is_some() || !programs.is_empty()) {
                select name="file" aria-label=(lang.file_to_grade()) {
                    option value="" { (lang.as_found()) }
                    @for name in programs.iter().chain(typed) {
                        option value=(name) selected[*name == mark.file] { (plain::text(name)) }
                    }
                }
            }
            (self.buttons(!mark.is_empty()))
        };
        html! { (self.form(Target::Slots(vec![slot]), "own", !mark.is_empty(), fields)) (self.mark(&mark)) }
    }

    /// The mark on a mistake. Beside one student's work, `own` is what that student has for it.
    pub(super) fn mistake_form(&self, mistake: &Mistake, own: Option<&Mark>) -> Markup {
        let (lang, common) = (self.lang, mistake.mark(self.book));
        let mark = own.or(common).cloned().unwrap_or_default();
        let fields = html! {
            @if own.is_some() { small { (lang.for_all_who_make_it(mistake.students.len())) } }
            @if common.is_none() { small { (lang.marks_differ()) } }
            (self.fields(&mark, lang.comment_for_all()))
            (self.buttons(common.is_none_or(|mark| !mark.is_empty())))
        };
        let target = Target::Mistake {
            exercise: mistake.exercise,
            id: mistake.id.clone(),
        };
        html! { (self.form(target, "mistake", !mark.is_empty(), fields)) (self.mark(&mark)) }
    }

    /// Gives `+0` to each of these, which takes them out of the queue.
    pub(super) fn accept_form(&self, slots: Vec<Slot>) -> Markup {
        let button = html! { button name="score" value="+0" { (self.lang.accept()) } };
        self.form(Target::Slots(slots), "accept", false, button)
    }

    /// Keeps a mark that needs another look by saving it again, or removes it.
    pub(super) fn concern_form(&self, slot: Slot, may_stay: bool) -> Markup {
        let mark = self.view.adjustments.of(slot);
        let fields = html! {
            @for (name, value) in [("score", &mark.score_text()), ("comment", &mark.comment), ("file", &mark.file)] {
                input type="hidden" name=(name) value=(value);
            }
            @if may_stay { button { (self.lang.keep()) } }
            button .quiet name="undo" { (self.lang.discard()) }
        };
        self.form(Target::Slots(vec![slot]), "concern", false, fields)
    }

    pub(super) fn doubt_form(&self, listed: &Listed) -> Markup {
        let lang = self.lang;
        let buttons = html! {
            @if let Some(is_right) = listed.ruling {
                span { @if is_right { (lang.ruled_right()) } @else { (lang.ruled_wrong()) } }
                button .quiet name="undo" { (lang.undo()) }
            } @else {
                button name="ruling" value=(change::ruling(Some(true))) { (lang.yes()) }
                button name="ruling" value=(change::ruling(Some(false))) { (lang.no()) }
            }
        };
        let target = Target::Doubt {
            exercise: listed.exercise,
            doubt: listed.doubt.clone(),
        };
        self.form(target, "doubt", listed.ruling.is_some(), buttons)
    }

    /// Where the script says whether a change was saved, with the sentences that it needs for that.
    pub(super) fn status(&self) -> Markup {
        let lang = self.lang;
        html! {
            p #status role="status" data-saved=(lang.saved()) data-unsaved=(lang.unsaved()) data-failed=(lang.not_saved())
                data-conflict=(lang.conflict()) data-offline=(lang.offline()) data-behind=(lang.behind()) {}
        }
    }

    pub(super) fn mark(&self, mark: &Mark) -> Markup {
        let comment: Vec<_> = mark.comment.lines().map(plain::text).collect();
        let mut parts = vec![
            mark.score_text(),
            plain::text(&mark.file),
            comment.join("\n"),
        ];
        parts.retain(|part| !part.is_empty());
        html! { @if !mark.is_empty() { p .mark { (self.lang.adjustment()) ": " (parts.join(" · ")) } } }
    }

    fn fields(&self, mark: &Mark, comment: &str) -> Markup {
        let lang = self.lang;
        html! {
            input name="score" value=(mark.score_text()) placeholder=(lang.score_hint()) title=(lang.score_help())
                aria-label=(lang.score_heading());
            textarea name="comment" rows="1" placeholder=(comment) aria-label=(comment) { (mark.comment) }
        }
    }

    fn buttons(&self, can_undo: bool) -> Markup {
        html! {
            button { (self.lang.save()) }
            @if can_undo { button .quiet name="undo" { (self.lang.undo()) } }
        }
    }

    fn form(&self, target: Target, kind: &str, is_marked: bool, fields: Markup) -> Markup {
        html! {
            @if self.served.is_some() {
                @let version = self.view.version(&target).unwrap_or_default();
                @let target = serde_json::to_string(&target).expect("a target is plain data");
                form .marked[is_marked] data-kind=(kind) data-key=(target) data-was=(version) tabindex="-1" autocomplete="off" {
                    (fields)
                    output {}
                }
            }
        }
    }
}
