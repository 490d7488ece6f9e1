; An exception leaves a handler past a cleanup that is not its own. That cleanup still ends the setup around it,
; and one that the handler opened does not get in the way, whether a call throws or `resume` sends the exception on.
; targets: i686-windows
@text = private constant [4 x i8] c"%d\0A\00"
@"??_R0H@8" = external global i8
@catch.int = private constant { i32, ptr } { i32 0, ptr @"??_R0H@8" }
@declines = external global i1
declare i32 @printf(ptr, ...)
declare void @raise_int(i32)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind
declare i32 @__CxxFrameHandler3(...)

define weak void @take(ptr preallocated(i32) %slot) {
  ret void
}

define void @leaves(i1 %locally, i1 %building) noinline personality ptr @__CxxFrameHandler3 {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %slot = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  invoke void @raise_int(i32 1) to label %built unwind label %inner
built:
  call void @take(ptr preallocated(i32) %slot) [ "preallocated"(token %setup) ]
  br i1 %building, label %shared, label %done
done:
  ret void
inner:
  %first = landingpad { ptr, i32 } catch ptr null
  %declines = load i1, ptr @declines
  br i1 %declines, label %declined, label %taken
declined:
  %unused = call token @llvm.call.preallocated.setup(i32 1)
  %unused.slot = call ptr @llvm.call.preallocated.arg(token %unused, i32 0) preallocated(i32)
  br i1 %building, label %resumed, label %used
used:
  call void @take(ptr preallocated(i32) %unused.slot) [ "preallocated"(token %unused) ]
  unreachable
resumed:
  resume { ptr, i32 } %first
taken:
  %thrown = extractvalue { ptr, i32 } %first, 0
  call void @landfall.eh.begincatch(ptr %thrown, ptr null)
  br i1 %locally, label %caught_here, label %not_caught_here
not_caught_here:
  br i1 %building, label %half_built, label %plain
plain:
  call void @raise_int(i32 2)
  unreachable
half_built:
  %own = call token @llvm.call.preallocated.setup(i32 1)
  %own.slot = call ptr @llvm.call.preallocated.arg(token %own, i32 0) preallocated(i32)
  br i1 %building, label %shared, label %own_built
own_built:
  call void @take(ptr preallocated(i32) %own.slot) [ "preallocated"(token %own) ]
  unreachable
; The body comes here too, with no such setup.
shared:
  call void @raise_int(i32 4)
  unreachable
caught_here:
  invoke void @raise_int(i32 3) to label %never unwind label %outer
never:
  unreachable
outer:
  %second = landingpad { ptr, i32 } cleanup catch ptr @catch.int
  call void @landfall.eh.endcatch()
  call void @llvm.call.preallocated.teardown(token %setup)
  %selector = extractvalue { ptr, i32 } %second, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @catch.int)
  %matches = icmp eq i32 %selector, %int
  br i1 %matches, label %handler, label %onward
handler:
  %again = extractvalue { ptr, i32 } %second, 0
  call void @landfall.eh.begincatch(ptr %again, ptr null)
  call i32 (ptr, ...) @printf(ptr @text, i32 0)
  call void @landfall.eh.endcatch()
  ret void
onward:
  resume { ptr, i32 } %second
}
