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

define void @nest(i1 %bad) personality ptr @__CxxFrameHandler3 {
  invoke void @throw.if(i1 true) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup ; note
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @throw.if(i1 %bad) ["funclet"(token %pad)] ; stops: a funclet that unwinds elsewhere
  catchret from %pad to label %done
cleanup:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller
done:
  ret void
}

define i32 @main(i32 %n) personality ptr @__CxxFrameHandler3 {
  %bad = icmp eq i32 %n, 2
  invoke void @nest(i1 %bad) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  ret i32 0
}
