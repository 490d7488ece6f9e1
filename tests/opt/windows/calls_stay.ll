; opt: --passes simplify,cleanup,sink
target triple = "x86_64-pc-windows-msvc"
declare void @work()
declare void @fail(i32)
declare i32 @pure() nounwind willreturn memory(none)
declare i32 @__CxxFrameHandler3(...)

; A call does not sink into a funclet.
define void @sinks(i1 %is.rare) personality ptr @__CxxFrameHandler3 {
entry:
  %value = call i32 @pure()
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br i1 %is.rare, label %rare, label %onward
rare:
  call void @fail(i32 %value) [ "funclet"(token %pad) ]
  unreachable
onward:
  cleanupret from %pad unwind to caller
done:
  ret void
}

; A block that the body shared is left to the funclet alone, and its call has the bundle by then.
define void @shares() personality ptr @__CxxFrameHandler3 {
entry:
  br i1 false, label %shared, label %go
go:
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %shared
shared:
  call void @fail(i32 0)
  unreachable
done:
  ret void
}
