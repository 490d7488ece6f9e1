; opt: --passes funclet-prune
; An exception in a C++ cleanup ends the program, so the pad for that goes.
target triple = "x86_64-pc-windows-msvc"
declare void @work()
declare void @terminate()
declare i32 @__CxxFrameHandler3(...)

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke void @work() [ "funclet"(token %pad) ] to label %cleaned unwind label %fatal
cleaned:
  cleanupret from %pad unwind to caller
fatal:
  %inner = cleanuppad within %pad []
  call void @terminate() [ "funclet"(token %inner) ]
  unreachable
done:
  ret void
}
