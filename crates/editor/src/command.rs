//! The one table of commands, which feeds the menus, the tooltips and the keyboard.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Modifiers;

/// Declares each command once: its name, its label and its shortcuts.
macro_rules! commands {
    ($($name:ident $label:literal [$($shortcut:literal),*];)*) => {
        /// Something that a menu item, a button or a shortcut does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "camelCase")]
        pub enum Command {
            $(#[doc = $label] $name,)*
        }

        const TABLE: &[(Command, &str, &[&str])] = &[$((Command::$name, $label, &[$($shortcut),*]),)*];
    };
}

commands! {
    SelectTool "Select" ["V"];
    NodesTool "Edit nodes" ["A"];
    RectangleTool "Rectangle" ["R"];
    EllipseTool "Ellipse" ["O"];
    PenTool "Pen" ["P"];
    HandTool "Hand" ["H"];
    Undo "Undo" ["Ctrl Z"];
    Redo "Redo" ["Ctrl Shift Z", "Ctrl Y"];
    Delete "Delete" ["Delete", "Backspace"];
    SelectAll "Select all" ["Ctrl A"];
    Duplicate "Duplicate" ["Ctrl D"];
    Group "Group" ["Ctrl G"];
    Ungroup "Ungroup" ["Ctrl Shift G"];
    BringToFront "Bring to front" ["]"];
    BringForward "Bring forward" ["Ctrl ]"];
    SendBackward "Send backward" ["Ctrl ["];
    SendToBack "Send to back" ["["];
    FitToGuide "Fit to guide" ["Shift F"];
    NudgeLeft "Nudge left" ["ArrowLeft"];
    NudgeRight "Nudge right" ["ArrowRight"];
    NudgeUp "Nudge up" ["ArrowUp"];
    NudgeDown "Nudge down" ["ArrowDown"];
    NudgeLeftFar "Nudge far left" ["Shift ArrowLeft"];
    NudgeRightFar "Nudge far right" ["Shift ArrowRight"];
    NudgeUpFar "Nudge far up" ["Shift ArrowUp"];
    NudgeDownFar "Nudge far down" ["Shift ArrowDown"];
    Escape "Cancel or deselect" ["Escape"];
    Enter "Finish or go inside" ["Enter"];
    ZoomIn "Zoom in" ["Ctrl +", "Ctrl =", "Ctrl Shift +", "+", "=", "Shift +"];
    ZoomOut "Zoom out" ["Ctrl -", "-"];
    ZoomToActualSize "Zoom to 100%" ["Ctrl 0", "Shift 0"];
    ZoomToFit "Zoom to fit" ["Shift 1"];
    ZoomToSelection "Zoom to selection" ["Shift 2"];
}

/// A row of the table.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CommandInfo {
    /// The command.
    pub id: Command,
    /// Its name in a menu.
    pub label: &'static str,
    /// The keys that run it. A menu shows the first.
    pub shortcuts: Vec<Shortcut>,
}

/// A key with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Shortcut {
    /// A capital letter, a digit, a sign, or a name as `KeyboardEvent.key` has it.
    pub key: &'static str,
    /// What is held with it.
    pub modifiers: Modifiers,
}

impl Shortcut {
    fn parse(text: &'static str) -> Self {
        let (held, key) = text.rsplit_once(' ').unwrap_or(("", text));
        let [shift, alt, ctrl] = ["Shift", "Alt", "Ctrl"].map(|name| held.contains(name));
        Self { key, modifiers: Modifiers { shift, alt, ctrl } }
    }
}

impl Command {
    /// Every command, in the order of the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(command, ..)| command)
    }

    /// Every command with its label and shortcuts.
    pub fn table() -> Vec<CommandInfo> {
        let info = |&(id, label, shortcuts): &(Self, &'static str, &[&'static str])| CommandInfo {
            id,
            label,
            shortcuts: shortcuts.iter().copied().map(Shortcut::parse).collect(),
        };
        TABLE.iter().map(info).collect()
    }

    /// The command for a key press, given its `KeyboardEvent.key` and `code`.
    ///
    /// The character decides. The key's place stands in for digits, which Shift turns into signs, and for letters on
    /// a keyboard that has no Latin ones.
    pub fn for_key(key: &str, code: &str, modifiers: Modifiers) -> Option<Self> {
        let find = |key: &str| {
            let matches =
                |shortcut: Shortcut| shortcut.key.eq_ignore_ascii_case(key) && shortcut.modifiers == modifiers;
            TABLE.iter().find(|(.., keys)| keys.iter().copied().map(Shortcut::parse).any(matches)).map(|row| row.0)
        };
        let digit = code.strip_prefix("Digit").and_then(find);
        digit.or_else(|| find(key)).or_else(|| code.strip_prefix("Key").filter(|_| !key.is_ascii()).and_then(find))
    }

    /// The command's name in a menu, which is also its name in the history.
    pub fn label(self) -> &'static str {
        TABLE[self as usize].1
    }
}
