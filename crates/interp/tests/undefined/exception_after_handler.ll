target triple = "i686-pc-windows-msvc"

@int = global {ptr, ptr, [3 x i8]} {ptr null, ptr null, [3 x i8] c".H\00"}
@as.int = constant {i32, ptr, i32, i32, i32, i32, ptr} {i32 1, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr null}
@types = constant {i32, ptr} {i32 1, ptr @as.int}
@info = constant {i32, ptr, ptr, ptr} {i32 0, ptr null, ptr null, ptr @types}

declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)

define void @throw.if(i1 %throws) {
  %object = alloca i32
  br i1 %throws, label %yes, label %no
yes:
  store i32 0, ptr %object
  call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr @info)
  unreachable
no:
  ret void
}

define i32 @main(i32 %n) personality ptr @__CxxFrameHandler3 {
  %reference = alloca ptr
  %copy = alloca i32
  %bad = icmp eq i32 %n, 2
  invoke void @throw.if(i1 true) to label %never unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr @int, i32 8, ptr %reference]
  %object = load ptr, ptr %reference
  %value = load i32, ptr %object
  store i32 %value, ptr %copy
  catchret from %pad to label %after
after:
  %used = select i1 %bad, ptr %object, ptr %copy
  %result = load i32, ptr %used ; stops: lifetime has ended
  ret i32 %result
never:
  unreachable
}
