//! All that differs between targets: the size of a word, and how the system throws and catches.

pub struct Target {
    triple: &'static str,
    /// In bytes.
    pub(crate) word: usize,
    pub(crate) exceptions: &'static Exceptions,
    /// Defines `@raise`, which throws an exception with nothing in it.
    raise: &'static str,
}

pub(crate) struct Exceptions {
    pub personality: &'static str,
    /// The calls that begin and end a handler. `EXCEPTION` stands for what the landing pad gave.
    pub begin_catch: &'static str,
    pub end_catch: &'static str,
}

const ITANIUM: Exceptions = Exceptions {
    personality: "@__gxx_personality_v0",
    begin_catch: "call ptr @__cxa_begin_catch(ptr EXCEPTION)",
    end_catch: "call void @__cxa_end_catch()",
};

const MICROSOFT: Exceptions = Exceptions {
    personality: "@__CxxFrameHandler3",
    begin_catch: "call void @landfall.eh.begincatch(ptr EXCEPTION, ptr null)",
    end_catch: "call void @landfall.eh.endcatch()",
};

const LINUX: &str = include_str!("../support/linux.ll");
const WINDOWS_64: &str = include_str!("../support/windows64.ll");
const WINDOWS_32: &str = include_str!("../support/windows32.ll");

static TARGETS: [Target; 4] = [
    Target { triple: "x86_64-unknown-linux-gnu", word: 8, exceptions: &ITANIUM, raise: LINUX },
    Target { triple: "i686-unknown-linux-gnu", word: 4, exceptions: &ITANIUM, raise: LINUX },
    Target { triple: "x86_64-pc-windows-msvc", word: 8, exceptions: &MICROSOFT, raise: WINDOWS_64 },
    Target { triple: "i686-pc-windows-msvc", word: 4, exceptions: &MICROSOFT, raise: WINDOWS_32 },
];

impl Target {
    pub fn named(triple: &str) -> Option<&'static Target> {
        TARGETS.iter().find(|target| target.triple == triple)
    }

    /// What every module begins with.
    pub(crate) fn support(&self) -> String {
        let (triple, bits) = (self.triple, 8 * self.word);
        let text = format!("target triple = \"{triple}\"\n{}\n{}\n", include_str!("../support/common.ll"), self.raise);
        text.replace("iWORD", &format!("i{bits}"))
    }
}
