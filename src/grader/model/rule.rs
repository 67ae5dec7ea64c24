//! A rule: the unit that is scored, and that the feedback speaks of.

use super::Case;
use crate::grader::source::SourceRule;

#[derive(Clone)]
pub struct Rule {
    /// The rule's folder, or the name of its only case.
    pub name: String,
    /// What the rule asks, for the student, in Spanish and in English.
    pub sentence: Option<String>,
    pub sentence_en: Option<String>,
    pub weight: f64,
    /// The points that breaking it costs, where that is not its share.
    pub penalty: Option<f64>,
    pub credit: Credit,
    pub kind: RuleKind,
}

/// What a rule earns when only some of its cases pass.
#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    /// Nothing: it takes them all.
    #[default]
    All,
    /// Their share.
    Cases,
}

/// What a program must do to keep a rule.
#[derive(Clone)]
pub enum RuleKind {
    /// Pass every one of these cases.
    Cases(Vec<Case>),
    /// Show no fault in its use of memory, in the cases of the other rules. `sanitize = true` adds this rule.
    Memory { is_hidden: bool },
    /// Use what is required, and nothing that is forbidden.
    Source { rule: SourceRule, is_hidden: bool },
}

impl Rule {
    /// A rule of weight 1 with no sentence.
    pub fn new(name: &str, kind: RuleKind) -> Self {
        Self {
            name: name.into(),
            sentence: None,
            sentence_en: None,
            weight: 1.0,
            penalty: None,
            credit: Credit::All,
            kind,
        }
    }

    pub fn cases(&self) -> &[Case] {
        match &self.kind {
            RuleKind::Cases(cases) => cases,
            RuleKind::Memory { .. } | RuleKind::Source { .. } => &[],
        }
    }

    pub fn is_on_memory(&self) -> bool {
        matches!(self.kind, RuleKind::Memory { .. })
    }

    /// Whether students see nothing of the rule but its name and its outcome. A rule with a visible case is not hidden.
    pub fn is_hidden(&self) -> bool {
        match &self.kind {
            RuleKind::Cases(cases) => cases.iter().all(|case| case.is_hidden),
            RuleKind::Memory { is_hidden } | RuleKind::Source { is_hidden, .. } => *is_hidden,
        }
    }
}
