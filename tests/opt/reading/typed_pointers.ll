; LLVM 14's types, attributes, intrinsics and constant expressions come out as those of LLVM 22.
; opt: -O0
%node = type { %node*, [2 x %list]*, void (%node)* }
%list = type { %node }

@head = global %node zeroinitializer
@table = constant { [3 x i8*] } { [3 x i8*] [i8* null, i8* bitcast (%node* @head to i8*), i8* null] }
@first = global %node** getelementptr inbounds (%node, %node* @head, i32 0, i32 0)
@slot = global i8** getelementptr inbounds ({ [3 x i8*] }, { [3 x i8*] }* @table, i32 0, inrange i32 0, i32 2)
@optional = extern_weak global i8

declare i32 @reads(i8 addrspace(1)* nocapture readonly) argmemonly readonly
declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
declare i8* @llvm.stacksave()
declare i32 @llvm.flt.rounds()
declare void @llvm.dbg.value(metadata, metadata, metadata)

define void (%node)* @whole_object(<2 x i32>* %lanes) #0 !dbg !3 {
  %local = alloca %node
  %bytes = bitcast %node* %local to i8*
  call void @llvm.lifetime.start.p0i8(i64 24, i8* nonnull %bytes)
  call void @llvm.dbg.value(metadata i8* %bytes, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 24, i1 false)
  %some = call <2 x i32> @llvm.masked.load.v2i32.p0v2i32(<2 x i32>* %lanes, i32 8, <2 x i1> undef, <2 x i32> undef)
  %stack = call i8* @llvm.stacksave()
  %mode = call i32 @llvm.flt.rounds()
  ret void (%node)* null
}

; One marker covers only a part, so none is kept.
define void @part_of_an_object() {
  %local = alloca i8, i32 8
  call void @llvm.lifetime.start.p0i8(i64 -1, i8* %local)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %local)
  ret void
}

define i64 @expressions(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 0, label %join i32 1, label %join ]
other:
  br i1 icmp ne (i8* @optional, i8* null), label %join, label %other
join:
  %bits = phi i64 [ and (i64 ptrtoint (i8* @optional to i64), i64 7), %entry ], [ and (i64 ptrtoint (i8* @optional to i64), i64 7), %entry ], [ 0, %other ]
  ret i64 add (i64 zext (i1 icmp eq (i8* @optional, i8* null) to i64), i64 1)
}

attributes #0 = { inaccessiblemem_or_argmemonly nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "whole_object", spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "bytes", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
