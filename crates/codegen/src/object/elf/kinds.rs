//! What ELF calls each kind of section, symbol and relocation.

use ::object::elf::*;
use landfall_ir::Visibility;
use landfall_x86::{Mode, RelocKind};

use crate::object::contents::*;

pub fn section_name<'a>(key: &'a SectionKey) -> &'a [u8] {
    match key.contents {
        _ if !key.name.is_empty() => &key.name,
        SectionKind::Code => b".text",
        SectionKind::ReadOnly => b".rodata",
        SectionKind::Relocated => b".data.rel.ro",
        SectionKind::Data => b".data",
        SectionKind::Zeros => b".bss",
        SectionKind::ThreadData => b".tdata",
        SectionKind::ThreadZeros => b".tbss",
        SectionKind::Strings => b".rodata.str1.1",
        SectionKind::Constants(4) => b".rodata.cst4",
        SectionKind::Constants(8) => b".rodata.cst8",
        SectionKind::Constants(16) => b".rodata.cst16",
        SectionKind::Constants(_) => b".rodata.cst32",
        SectionKind::Debug | SectionKind::DebugStrings => unreachable!("each has a name of its own"),
    }
}

/// A section's type, its flags, and the size of its entries. Some names have a meaning of their own.
pub fn section_kind(key: &SectionKey) -> (u32, u32, u8) {
    const WRITABLE: u32 = SHF_ALLOC | SHF_WRITE;
    let is_named = |prefix: &[u8]| key.name.strip_prefix(prefix).is_some_and(|rest| matches!(rest, [] | [b'.', ..]));
    match key.contents {
        SectionKind::Code => (SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 0),
        SectionKind::Zeros => (SHT_NOBITS, WRITABLE, 0),
        SectionKind::ThreadData => (SHT_PROGBITS, WRITABLE | SHF_TLS, 0),
        SectionKind::ThreadZeros => (SHT_NOBITS, WRITABLE | SHF_TLS, 0),
        SectionKind::Strings => (SHT_PROGBITS, SHF_ALLOC | SHF_MERGE | SHF_STRINGS, 1),
        SectionKind::Constants(size) => (SHT_PROGBITS, SHF_ALLOC | SHF_MERGE, size),
        SectionKind::Debug => (SHT_PROGBITS, 0, 0),
        SectionKind::DebugStrings => (SHT_PROGBITS, SHF_MERGE | SHF_STRINGS, 1),
        _ if is_named(b".init_array") => (SHT_INIT_ARRAY, WRITABLE, 0),
        _ if is_named(b".fini_array") => (SHT_FINI_ARRAY, WRITABLE, 0),
        _ if is_named(b".preinit_array") => (SHT_PREINIT_ARRAY, WRITABLE, 0),
        _ if is_named(b".note.GNU-stack") => (SHT_PROGBITS, 0, 0),
        _ if is_named(b".note") => (SHT_NOTE, SHF_ALLOC, 0),
        SectionKind::ReadOnly => (SHT_PROGBITS, SHF_ALLOC, 0),
        SectionKind::Relocated | SectionKind::Data => (SHT_PROGBITS, WRITABLE, 0),
    }
}

/// A symbol's `st_info` and `st_other`.
pub fn symbol_kind(symbol: &Symbol) -> (u8, u8) {
    let kind = match symbol.kind {
        SymbolKind::ThreadLocal => STT_TLS,
        _ if symbol.definition == Definition::Elsewhere => STT_NOTYPE,
        SymbolKind::Function => STT_FUNC,
        SymbolKind::Data => STT_OBJECT,
        SymbolKind::Resolver => STT_GNU_IFUNC,
    };
    let binding = match symbol.binding {
        Binding::Local => STB_LOCAL,
        Binding::Global => STB_GLOBAL,
        Binding::Weak => STB_WEAK,
    };
    let visibility = match symbol.visibility {
        Visibility::Default => STV_DEFAULT,
        Visibility::Hidden => STV_HIDDEN,
        Visibility::Protected => STV_PROTECTED,
    };
    (binding << 4 | kind, visibility)
}

pub fn relocation_type(mode: Mode, relocation: &Relocation) -> u32 {
    use RelocKind::*;
    let (on_x86_64, on_i686) = match relocation.field {
        FieldKind::Absolute(8) => (R_X86_64_64, R_386_NONE),
        FieldKind::Absolute(_) => (R_X86_64_32, R_386_32),
        FieldKind::Relative(8) => (R_X86_64_PC64, R_386_NONE),
        FieldKind::Relative(_) | FieldKind::Code(Relative) => (R_X86_64_PC32, R_386_PC32),
        FieldKind::Code(Absolute) => (R_X86_64_32S, R_386_32),
        FieldKind::Code(Plt) if matches!(relocation.target, Destination::Location(_)) => (R_X86_64_PC32, R_386_PC32),
        FieldKind::Code(Plt) => (R_X86_64_PLT32, R_386_PLT32),
        FieldKind::Code(Got) => (R_X86_64_GOTPCREL, R_386_GOT32),
        FieldKind::Code(GotRelaxable) => (R_X86_64_GOTPCRELX, R_386_GOT32X),
        FieldKind::Code(GotRelaxableRex) => (R_X86_64_REX_GOTPCRELX, R_386_NONE),
        FieldKind::Code(GotOffset) => (R_X86_64_NONE, R_386_GOTOFF),
        FieldKind::Code(GotBase) => (R_X86_64_NONE, R_386_GOTPC),
        FieldKind::Code(ThreadOffset) => (R_X86_64_TPOFF32, R_386_TLS_LE),
        FieldKind::Code(GotThreadOffset) => (R_X86_64_GOTTPOFF, R_386_TLS_GOTIE),
        FieldKind::Code(AbsoluteGotThreadOffset) => (R_X86_64_NONE, R_386_TLS_IE),
        FieldKind::Code(GeneralDynamic) => (R_X86_64_TLSGD, R_386_TLS_GD),
        FieldKind::Code(LocalDynamic) => (R_X86_64_TLSLD, R_386_TLS_LDM),
        FieldKind::Code(ModuleOffset) => (R_X86_64_DTPOFF32, R_386_TLS_LDO_32),
        FieldKind::Code(SectionOffset) | FieldKind::InImage => unreachable!("only COFF has such offsets"),
    };
    if mode == Mode::X64 { on_x86_64 } else { on_i686 }
}
