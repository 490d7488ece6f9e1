; The stack pointer is lower than usual while a setup is open, and there is no frame pointer.
; targets: i686
; levels: -O0
; run: build input.ll -o program && gdb -batch -nx -x commands.gdb program
; gdb: break construct
; gdb: run
; gdb: backtrace
; sees: construct () at ./setup.src:2
; sees: in main () at ./setup.src:12
; gdb: up
; gdb: info locals
; sees: local = 42
; sees: constant = 5

define void @construct(ptr %slot) !dbg !5 {
  store i32 1, ptr %slot, !dbg !DILocation(line: 2, scope: !5)
  ret void, !dbg !DILocation(line: 3, scope: !5)
}

define void @take(ptr preallocated([8 x i32]) %argument) {
  ret void
}

define i32 @main() !dbg !6 {
  %local = alloca i32
    #dbg_declare(ptr %local, !8, !DIExpression(), !DILocation(line: 11, scope: !6))
    #dbg_value(i32 5, !9, !DIExpression(), !DILocation(line: 11, scope: !6))
  store i32 42, ptr %local, !dbg !DILocation(line: 11, scope: !6)
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %slot = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated([8 x i32])
  call void @construct(ptr %slot), !dbg !DILocation(line: 12, scope: !6)
  call void @take(ptr preallocated([8 x i32]) %slot) [ "preallocated"(token %setup) ], !dbg !DILocation(line: 13, scope: !6)
  ret i32 0, !dbg !DILocation(line: 14, scope: !6)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "setup.src", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "construct", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "main", file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocalVariable(name: "local", scope: !6, type: !7)
!9 = !DILocalVariable(name: "constant", scope: !6, type: !7)
