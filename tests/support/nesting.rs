//! Random exercises whose groups and `secret` folders nest in any way, with a model of what is hidden.

use proptest::prelude::*;

use super::workspace::Workspace;

/// Each has one case, `x`.
const FOLDERS: [&str; 7] = [
    "a",
    "a/b",
    "a/b/c",
    "a/Secret",
    "a/Secret/d",
    "secret",
    "secret/e",
];

/// What `exercise.toml` says of one folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Declared {
    Nothing,
    Weight,
    Visible,
    Hidden,
}

/// For each of the folders, its group and whether it has its case.
#[derive(Debug)]
pub struct Nesting(Vec<(Declared, bool)>);

pub fn any_nesting() -> impl Strategy<Value = Nesting> {
    use Declared::*;
    let declared = prop::sample::select(&[Nothing, Weight, Visible, Hidden][..]);
    let folders = prop::collection::vec((declared, any::<bool>()), FOLDERS.len());
    // A group must hold a case, and so must the exercise.
    folders.prop_map(|mut folders| {
        folders[0].1 = true;
        for (declared, has_case) in &mut folders {
            *has_case |= *declared != Nothing;
        }
        Nesting(folders)
    })
}

impl Nesting {
    /// Writes the exercise `ex`. The script and the golden of each case hold its own [`Self::marks`].
    pub fn write(&self, workspace: &Workspace) {
        let mut settings = String::new();
        for (number, (folder, &(declared, has_case))) in FOLDERS.iter().zip(&self.0).enumerate() {
            if has_case {
                workspace
                    .write(format!("ex/{folder}/x.in"), format!("mark{number}in\n"))
                    .write(format!("ex/{folder}/x.out"), format!("mark{number}out\n"));
            }
            let key = match declared {
                Declared::Nothing => continue,
                Declared::Weight => "weight = 2",
                Declared::Visible => "visibility = 'visible'",
                Declared::Hidden => "visibility = 'hidden'",
            };
            settings += &format!("[[group]]\nname = '{folder}'\n{key}\n");
        }
        workspace.write("ex/exercise.toml", settings);
    }

    /// A text that is found in each hidden case, or in each visible one, and nowhere else.
    pub fn marks(&self, is_hidden: bool) -> Vec<String> {
        let numbers = (0..FOLDERS.len()).filter(|&number| self.0[number].1);
        let numbers = numbers.filter(|&number| self.hides(FOLDERS[number]) == is_hidden);
        numbers.map(|number| format!("mark{number}")).collect()
    }

    /// The manual's rule, worked out from the top folder down.
    fn hides(&self, folder: &str) -> bool {
        let mut is_hidden = false;
        for (outer, (declared, _)) in FOLDERS.iter().zip(&self.0) {
            if format!("{folder}/").starts_with(&format!("{outer}/")) {
                is_hidden = match declared {
                    Declared::Visible => false,
                    Declared::Hidden => true,
                    _ => is_hidden || outer.to_lowercase().ends_with("secret"),
                };
            }
        }
        is_hidden
    }
}
