//! Installs the Linux packages that the editor and its tests need.
//!
//! macOS and Windows come with a webview, and a machine that has linked this program has their build tools.

use std::{
    io::{self, IsTerminal},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command, step};

/// What the packages are for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Building and running the editor.
    App,
    /// That, and testing it with no screen or GPU.
    Tests,
}

/// A package manager, and what our packages are called there. Commands and lists are words with spaces between.
struct Manager {
    /// Succeeds where this is the system's package manager.
    probe: &'static str,
    /// Followed by a package's name, succeeds and prints [`Self::installed`] at the start of a line if it is there.
    query: &'static str,
    installed: &'static str,
    /// Fetches the lists of packages, where installing doesn't.
    update: Option<&'static str>,
    install: &'static str,
    /// A C compiler, WebKitGTK's headers, and the OpenGL ES behind its WebGL2.
    app: &'static str,
    /// WebKit's WebDriver, a virtual screen with its keyboard and clipboard, software Vulkan, and fonts.
    tests: &'static str,
}

const APT: Manager = Manager {
    probe: "dpkg-query --show apt",
    query: "dpkg-query --show --showformat=${db:Status-Status}\\n",
    installed: "installed",
    update: Some("apt-get update"),
    install: "env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends",
    app: "build-essential libwebkit2gtk-4.1-dev libegl1 libgles2 libgl1-mesa-dri",
    tests: "webkit2gtk-driver xvfb xauth xdotool xclip mesa-vulkan-drivers libvulkan1 fonts-dejavu-core \
            fonts-liberation",
};

/// Never run on Fedora.
const DNF: Manager = Manager {
    probe: "rpm --query rpm",
    query: "rpm --query --whatprovides",
    installed: "",
    update: None,
    install: "dnf install --assumeyes",
    app: "gcc gcc-c++ webkit2gtk4.1-devel libglvnd-egl libglvnd-gles mesa-dri-drivers",
    tests: "/usr/bin/WebKitWebDriver xorg-x11-server-Xvfb xorg-x11-xauth xdotool xclip mesa-vulkan-drivers \
            vulkan-loader dejavu-sans-fonts liberation-sans-fonts liberation-serif-fonts liberation-mono-fonts",
};

/// Never run on Arch Linux. It has no update, since fetching the lists without upgrading the system can break it.
const PACMAN: Manager = Manager {
    probe: "pacman --query pacman",
    query: "pacman --query",
    installed: "",
    update: None,
    install: "pacman --sync --needed --noconfirm",
    app: "base-devel webkit2gtk-4.1 mesa",
    tests: "webkitgtk-6.0 xorg-server-xvfb xorg-xauth xdotool xclip vulkan-swrast vulkan-icd-loader ttf-dejavu \
            ttf-liberation",
};

/// Installs the missing packages: at once as root, and otherwise through sudo if the user agrees.
pub fn ensure_packages(purpose: Purpose) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let Some(manager) = [APT, DNF, PACMAN].into_iter().find(|manager| from_words(manager.probe).read().is_ok()) else {
        let wanted = APT.packages(purpose).join(" ");
        eprintln!("warning: found no apt, dnf or pacman. This system needs what Debian calls: {wanted}");
        return Ok(());
    };
    let mut missing = manager.packages(purpose);
    missing.retain(|package| !manager.has(package));
    if missing.is_empty() {
        return Ok(());
    }

    let is_root = command("id").arg("-u").read()? == "0";
    let privileged = |line: &str| if is_root { from_words(line) } else { from_words(&format!("sudo {line}")) };
    let mut install = privileged(manager.install);
    install.args(missing);
    if !is_root && !user_agrees(&install)? {
        eprintln!("warning: going on without those packages");
        return Ok(());
    }
    step("Install the system packages", || {
        // One unreachable third-party source fails the whole update, and our packages may well install regardless.
        if let Some(Err(error)) = manager.update.map(|update| privileged(update).run()) {
            eprintln!("warning: {error:#}");
        }
        install.run()
    })
}

impl Manager {
    fn packages(&self, purpose: Purpose) -> Vec<&'static str> {
        let extra = match purpose {
            Purpose::App => "",
            Purpose::Tests => self.tests,
        };
        self.app.split_whitespace().chain(extra.split_whitespace()).collect()
    }

    fn has(&self, package: &str) -> bool {
        let answer = from_words(self.query).arg(package).read();
        answer.is_ok_and(|answer| answer.lines().any(|line| line.starts_with(self.installed)))
    }
}

fn from_words(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = command(words.next().unwrap_or_default());
    command.args(words);
    command
}

fn user_agrees(install: &Command) -> Result<bool> {
    let request = format!("system packages are missing. This installs them:\n\n    {}\n", install.line());
    ensure!(io::stdin().is_terminal(), request);
    eprint!("Some {request}\nRun it now? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).context("can't read the answer")?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
