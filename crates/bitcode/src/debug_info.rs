//! Debug nodes. They get the labels and the words of the text format, so that what comes later sees one form.

use std::sync::OnceLock;

use landfall_ir::*;
use num_bigint::BigInt;
use smallvec::SmallVec;

use crate::codes::metadata;
use crate::debug_layouts::{Form, LAYOUTS, Words};
use crate::fields::Fields;
use crate::metadata::Items;

/// A kind's name, and its fields.
type Layout = (Name, Vec<(Name, Form)>);

/// The layouts, with their names interned once one is needed.
#[derive(Default)]
pub struct DebugInfo(OnceLock<Vec<Option<Layout>>>);

impl DebugInfo {
    fn layout(&self, m: &Module, code: u64) -> Option<&Layout> {
        let by_code = self.0.get_or_init(|| {
            let mut by_code = Vec::new();
            for &(code, kind, fields) in LAYOUTS {
                let fields = fields.iter().map(|&(label, form)| (m.name(label.as_bytes()), form)).collect();
                by_code.resize(code as usize, None);
                by_code.push(Some((m.name(kind.as_bytes()), fields)));
            }
            by_code
        });
        by_code.get(code as usize)?.as_ref()
    }

    pub fn node(&self, m: &Module, items: &Items, code: u64, mut record: Fields) -> Result<Node> {
        let Some((kind, layout)) = self.layout(m, code) else {
            fail!(record.place, "metadata of kind {code} is not supported")
        };
        let (header, start) = (record.number()?, record);
        let mut fields = SmallVec::<[(Name, Field); 16]>::new();
        for &(label, form) in layout {
            if record.is_empty() && !matches!(form, Form::HeaderBit(_)) {
                continue;
            }
            fields.extend(field(m, items, form, header, &mut record)?.map(|field| (label, field)));
        }
        match code {
            metadata::ENUMERATOR => {
                fields.insert(fields.len().min(1), (m.name(b"value"), enumerator(m, header, start, record)?))
            }
            metadata::EXPRESSION => fields.extend(expression(m, record.rest()).map(|field| (m.name(b""), field))),
            _ => {}
        }
        Ok(Node {
            distinct: header & 1 != 0,
            contents: Contents::Specialized { kind: *kind, fields: fields.into_boxed_slice() },
        })
    }
}

fn words(m: &Module, text: &str) -> Field {
    Field::Words(m.name(text.as_bytes()))
}

fn unsigned(m: &Module, number: u64) -> Field {
    number.try_into().map_or_else(|_| words(m, &number.to_string()), Field::Int)
}

/// `None` for a field that is left out.
fn field(m: &Module, items: &Items, form: Form, header: u64, record: &mut Fields) -> Result<Option<Field>> {
    let truth = |holds: bool| words(m, if holds { "true" } else { "false" });
    Ok(match form {
        Form::Ref => Some(items.optional(record)?).filter(|&operand| operand != Metadata::Null).map(Field::Metadata),
        Form::RefOrNull => Some(Field::Metadata(items.optional(record)?)),
        Form::Node => Some(Field::Metadata(Metadata::Node(items.node(record)?))),
        Form::Size(bit) if header >> bit & 1 == 0 => field(m, items, Form::Int, header, record)?,
        Form::Bound | Form::Size(_) => match items.optional(record)? {
            Metadata::Null => None,
            Metadata::Value(value)
                if form == Form::Bound
                    && let Some(number) = m.as_signed(value) =>
            {
                Some(Field::Int(number))
            }
            Metadata::Value(value) if let Some(size) = m.as_int(value) => (size > 0).then(|| unsigned(m, size)),
            operand => Some(Field::Metadata(operand)),
        },
        Form::Text => items.optional(record)?.string().map(Field::String),
        Form::TextOrEmpty => Some(Field::String(items.optional(record)?.string().unwrap_or_else(|| m.name(b"")))),
        Form::Int => Some(record.optional()).filter(|&number| number != 0).map(|number| unsigned(m, number)),
        Form::IntOrZero => Some(unsigned(m, record.optional())),
        Form::Signed => {
            Some(record.optional() as i32).filter(|&number| number != 0).map(|number| Field::Int(number.into()))
        }
        Form::IntPlusOne => record.optional().checked_sub(1).map(|number| unsigned(m, number)),
        Form::IntOrOnes => {
            Some(record.optional() as u32).filter(|&number| number != u32::MAX).map(|number| Field::Int(number.into()))
        }
        Form::Bool => (record.optional() != 0).then(|| truth(true)),
        Form::BoolOrFalse => Some(truth(record.optional() != 0)),
        Form::HeaderBit(bit) => (header >> bit & 1 != 0).then(|| truth(true)),
        Form::Word(family) => word(m, family, record.optional()),
        Form::List => {
            Some(Field::List((0..record.rest().len()).map(|_| items.optional(record)).collect::<Result<_>>()?))
        }
        Form::Unused => record.number().map(|_| None)?,
    })
}

/// A number by its name. One that has none stays a number.
fn word(m: &Module, family: Words, number: u64) -> Option<Field> {
    let listed = |names: &[&'static str]| names.get(number as usize).copied();
    let name = match family {
        Words::Emission => listed(&["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"]),
        // Its default is not zero.
        Words::SubprogramFlags if number == 0 => None,
        _ if number == 0 => return None,
        Words::Tag => gimli::DwTag(number as u16).static_string(),
        Words::Encoding => gimli::DwAte(number as u8).static_string(),
        Words::Language => gimli::DwLang(number as u16).static_string(),
        Words::Convention => gimli::DwCc(number as u8).static_string(),
        Words::Macro => listed(&["0", "DW_MACINFO_define", "DW_MACINFO_undef"]),
        Words::NameTable => listed(&["Default", "GNU", "None", "Apple"]),
        Words::Checksum => listed(&["0", "CSK_MD5", "CSK_SHA1", "CSK_SHA256"]),
        Words::Flags => return Some(flags(m, "DIFlag", FLAGS, number)),
        Words::SubprogramFlags => return Some(flags(m, "DISPFlag", SUBPROGRAM_FLAGS, number)),
    };
    Some(name.map_or_else(|| unsigned(m, number), |name| words(m, name)))
}

/// The bits of each flag. One that includes others comes before them.
#[rustfmt::skip]
const FLAGS: &[(u64, &str)] = &[
    (3, "Public"), (1, "Private"), (2, "Protected"), (3 << 16, "VirtualInheritance"), (1 << 16, "SingleInheritance"),
    (2 << 16, "MultipleInheritance"), (1 << 2 | 1 << 5, "IndirectVirtualBase"), (1 << 2, "FwdDecl"),
    (1 << 3, "AppleBlock"), (1 << 5, "Virtual"), (1 << 6, "Artificial"), (1 << 7, "Explicit"), (1 << 8, "Prototyped"),
    (1 << 9, "ObjcClassComplete"), (1 << 10, "ObjectPointer"), (1 << 11, "Vector"), (1 << 12, "StaticMember"),
    (1 << 13, "LValueReference"), (1 << 14, "RValueReference"), (1 << 15, "ExportSymbols"),
    (1 << 18, "IntroducedVirtual"), (1 << 19, "BitField"), (1 << 20, "NoReturn"), (1 << 22, "TypePassByValue"),
    (1 << 23, "TypePassByReference"), (1 << 24, "EnumClass"), (1 << 25, "Thunk"), (1 << 26, "NonTrivial"),
    (1 << 27, "BigEndian"), (1 << 28, "LittleEndian"), (1 << 29, "AllCallsDescribed"), (1 << 30, "NameIsSimplified"),
];

#[rustfmt::skip]
const SUBPROGRAM_FLAGS: &[(u64, &str)] = &[
    (1, "Virtual"), (2, "PureVirtual"), (1 << 2, "LocalToUnit"), (1 << 3, "Definition"), (1 << 4, "Optimized"),
    (1 << 5, "Pure"), (1 << 6, "Elemental"), (1 << 7, "Recursive"), (1 << 8, "MainSubprogram"), (1 << 9, "Deleted"),
    (1 << 11, "ObjCDirect"),
];

fn flags(m: &Module, prefix: &str, table: &[(u64, &str)], mut bits: u64) -> Field {
    let mut text = String::new();
    for &(flag, name) in table {
        if bits & flag == flag {
            text.extend([prefix, name, " | "]);
            bits -= flag;
        }
    }
    words(m, &if bits == 0 { text.trim_end_matches([' ', '|']).into() } else { format!("{text}{bits}") })
}

/// Its record begins with the width, and ends with the words of the value.
fn enumerator(m: &Module, header: u64, mut start: Fields, value: Fields) -> Result<Field> {
    const MOST_BITS: u64 = 1 << 12;
    let (bits, magnitude) = (start.number()?, value.wide());
    if !(1..=MOST_BITS).contains(&bits) || magnitude.bits() > bits {
        return Err(start.corrupt("an enumerator does not fit its width"));
    }
    let is_negative = header & 2 == 0 && magnitude.bit(bits - 1);
    let number = BigInt::from(magnitude) - (BigInt::from(u8::from(is_negative)) << bits);
    Ok(i64::try_from(&number).map_or_else(|_| words(m, &number.to_string()), Field::Int))
}

/// Operations, each with its operands after it.
fn expression<'a>(m: &'a Module, numbers: &'a [u64]) -> impl Iterator<Item = Field> + 'a {
    const FIRST_EXTENSION: u64 = 0x1000;
    const EXTENSIONS: [(&str, u32); 8] = [
        ("DW_OP_LLVM_fragment", 2),
        ("DW_OP_LLVM_convert", 2),
        ("DW_OP_LLVM_tag_offset", 1),
        ("DW_OP_LLVM_entry_value", 1),
        ("DW_OP_LLVM_implicit_pointer", 0),
        ("DW_OP_LLVM_arg", 1),
        ("DW_OP_LLVM_extract_bits_sext", 2),
        ("DW_OP_LLVM_extract_bits_zext", 2),
    ];
    let standard = |code: u8| {
        let name = gimli::DwOp(code).static_string()?;
        let operands = match &name["DW_OP_".len()..] {
            "bregx" => 2,
            "constu" | "consts" | "plus_uconst" | "deref_size" | "xderef_size" | "regx" => 1,
            other => other.starts_with("breg").into(),
        };
        Some((name, operands))
    };
    let (mut current, mut operands_left) = ("", 0);
    numbers.iter().map(move |&number| {
        if operands_left > 0 {
            operands_left -= 1;
            let is_encoding = current == "DW_OP_LLVM_convert" && operands_left == 0;
            return word(m, Words::Encoding, number).filter(|_| is_encoding).unwrap_or_else(|| unsigned(m, number));
        }
        let extension = || EXTENSIONS.get(number.checked_sub(FIRST_EXTENSION)? as usize).copied();
        let Some(known) = u8::try_from(number).map_or_else(|_| extension(), standard) else {
            return unsigned(m, number);
        };
        (current, operands_left) = known;
        words(m, current)
    })
}
