//! The fields of each kind of debug node, in the order of its record. Later versions only add fields at the end.

/// How a field is encoded, and when the text format leaves it out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A node or a constant, left out if it is null.
    Ref,
    /// The same, but always written.
    RefOrNull,
    /// A node, whose id has no room for null.
    Node,
    /// A node, or an integer constant that is written as a bare number.
    Bound,
    /// A number, or a `Bound` if the header has this bit.
    Size(u8),
    Text,
    TextOrEmpty,
    /// Left out if it is zero.
    Int,
    IntOrZero,
    /// Of 32 bits, and left out if it is zero.
    Signed,
    /// Zero for none, or else one more than the number.
    IntPlusOne,
    /// All ones for none.
    IntOrOnes,
    /// Left out if it is false.
    Bool,
    BoolOrFalse,
    /// Whether the header has this bit. It has no field of its own.
    HeaderBit(u8),
    Word(Words),
    /// All the remaining fields, as `Ref`s.
    List,
    Unused,
}

/// A family of names for numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    Tag,
    Encoding,
    Language,
    Convention,
    Macro,
    Emission,
    NameTable,
    Checksum,
    Flags,
    SubprogramFlags,
}

pub type Layout = (u64, &'static str, &'static [(&'static str, Form)]);

use Form::*;

const TAG: (&str, Form) = ("tag", Word(Words::Tag));
const NAME: (&str, Form) = ("name", Text);
const SCOPE: (&str, Form) = ("scope", RefOrNull);
const FILE: (&str, Form) = ("file", Ref);
const LINE: (&str, Form) = ("line", Int);
const TYPE: (&str, Form) = ("type", Ref);
const ALIGN: (&str, Form) = ("align", Int);
const FLAGS: (&str, Form) = ("flags", Word(Words::Flags));
const ENCODING: (&str, Form) = ("encoding", Word(Words::Encoding));
const ANNOTATIONS: (&str, Form) = ("annotations", Ref);
const BOUNDS: &[(&str, Form)] = &[("count", Bound), ("lowerBound", Bound), ("upperBound", Bound), ("stride", Bound)];

/// Each record begins with a header, whose lowest bit says whether the node is distinct.
#[rustfmt::skip]
pub const LAYOUTS: &[Layout] = &[
    (7, "DILocation", &[
        ("line", IntOrZero), ("column", Int), ("scope", Node), ("inlinedAt", Ref), ("isImplicitCode", Bool),
        ("atomGroup", Int), ("atomRank", Int),
    ]),
    (12, "GenericDINode", &[TAG, ("", Unused), ("header", Text), ("operands", List)]),
    (13, "DISubrange", BOUNDS),
    (14, "DIEnumerator", &[("", Unused), ("name", TextOrEmpty), ("isUnsigned", HeaderBit(1))]),
    (15, "DIBasicType", &[
        TAG, NAME, ("size", Size(1)), ALIGN, ENCODING, FLAGS, ("num_extra_inhabitants", Int), ("dataSize", Int),
    ]),
    (16, "DIFile", &[
        ("filename", TextOrEmpty), ("directory", TextOrEmpty), ("checksumkind", Word(Words::Checksum)),
        ("checksum", Text), ("source", Text),
    ]),
    (17, "DIDerivedType", &[
        TAG, NAME, FILE, LINE, ("scope", Ref), ("baseType", RefOrNull), ("size", Size(1)), ALIGN, ("offset", Size(1)),
        FLAGS, ("extraData", Ref), ("dwarfAddressSpace", IntPlusOne), ANNOTATIONS,
    ]),
    (18, "DICompositeType", &[
        TAG, NAME, FILE, LINE, ("scope", Ref), ("baseType", Ref), ("size", Size(2)), ALIGN, ("offset", Size(2)), FLAGS,
        ("elements", Ref), ("runtimeLang", Word(Words::Language)), ("vtableHolder", Ref), ("templateParams", Ref),
        ("identifier", Text), ("discriminator", Ref), ("dataLocation", Ref), ("associated", Ref), ("allocated", Ref),
        ("rank", Bound), ANNOTATIONS, ("num_extra_inhabitants", Int), ("specification", Ref), ("enumKind", IntOrOnes),
        ("bitStride", Ref),
    ]),
    (19, "DISubroutineType", &[FLAGS, ("types", RefOrNull), ("cc", Word(Words::Convention))]),
    (20, "DICompileUnit", &[
        ("language", Word(Words::Language)), FILE, ("producer", Text), ("isOptimized", BoolOrFalse), ("flags", Text),
        ("runtimeVersion", IntOrZero), ("splitDebugFilename", Text), ("emissionKind", Word(Words::Emission)),
        ("enums", Ref), ("retainedTypes", Ref), ("", Unused), ("globals", Ref), ("imports", Ref), ("dwoId", Int),
        ("macros", Ref), ("splitDebugInlining", BoolOrFalse), ("debugInfoForProfiling", Bool),
        ("nameTableKind", Word(Words::NameTable)), ("rangesBaseAddress", Bool), ("sysroot", Text), ("sdk", Text),
    ]),
    (21, "DISubprogram", &[
        SCOPE, NAME, ("linkageName", Text), FILE, LINE, TYPE, ("scopeLine", Int), ("containingType", Ref),
        ("spFlags", Word(Words::SubprogramFlags)), ("virtualIndex", Int), FLAGS, ("unit", Ref), ("templateParams", Ref),
        ("declaration", Ref), ("retainedNodes", Ref), ("thisAdjustment", Signed), ("thrownTypes", Ref), ANNOTATIONS,
        ("targetFuncName", Text), ("keyInstructions", Bool),
    ]),
    (22, "DILexicalBlock", &[SCOPE, FILE, LINE, ("column", Int)]),
    (23, "DILexicalBlockFile", &[SCOPE, FILE, ("discriminator", IntOrZero)]),
    (24, "DINamespace", &[SCOPE, NAME, ("exportSymbols", HeaderBit(1))]),
    (25, "DITemplateTypeParameter", &[NAME, ("type", RefOrNull), ("defaulted", Bool)]),
    (26, "DITemplateValueParameter", &[TAG, NAME, TYPE, ("defaulted", Bool), ("value", RefOrNull)]),
    (27, "DIGlobalVariable", &[
        SCOPE, NAME, ("linkageName", Text), FILE, LINE, TYPE, ("isLocal", BoolOrFalse), ("isDefinition", BoolOrFalse),
        ("declaration", Ref), ("templateParams", Ref), ALIGN, ANNOTATIONS,
    ]),
    (28, "DILocalVariable", &[SCOPE, NAME, FILE, LINE, TYPE, ("arg", Int), FLAGS, ALIGN, ANNOTATIONS]),
    (29, "DIExpression", &[]),
    (30, "DIObjCProperty", &[NAME, FILE, LINE, ("getter", Text), ("setter", Text), ("attributes", Int), TYPE]),
    (31, "DIImportedEntity", &[TAG, SCOPE, ("entity", Ref), LINE, NAME, FILE, ("elements", Ref)]),
    (32, "DIModule", &[
        FILE, SCOPE, ("name", TextOrEmpty), ("configMacros", Text), ("includePath", Text), ("apinotes", Text), LINE,
        ("isDecl", Bool),
    ]),
    (33, "DIMacro", &[("type", Word(Words::Macro)), LINE, ("name", TextOrEmpty), ("value", Text)]),
    (34, "DIMacroFile", &[("", Unused), LINE, ("file", RefOrNull), ("nodes", Ref)]),
    (37, "DIGlobalVariableExpression", &[("var", Ref), ("expr", Ref)]),
    (40, "DILabel", &[
        SCOPE, ("name", TextOrEmpty), ("file", RefOrNull), ("line", IntOrZero), ("column", Int),
        ("isArtificial", HeaderBit(1)), ("coroSuspendIdx", IntOrOnes),
    ]),
    (41, "DIStringType", &[
        ("", Unused), NAME, ("stringLength", Ref), ("stringLengthExpression", Ref), ("stringLocationExpression", Ref),
        ("size", Size(1)), ALIGN, ENCODING,
    ]),
    (44, "DICommonBlock", &[SCOPE, ("declaration", Ref), NAME, FILE, LINE]),
    (45, "DIGenericSubrange", BOUNDS),
    (47, "DIAssignID", &[]),
    (48, "DISubrangeType", &[
        NAME, FILE, LINE, ("scope", Ref), ("size", Size(1)), ALIGN, FLAGS, ("baseType", Ref), ("lowerBound", Ref),
        ("upperBound", Ref), ("stride", Ref), ("bias", Ref),
    ]),
];
