; Shapes of landing pads that funclets cannot copy one for one. They must mean what they do on Linux.
; throw_kind(0) returns; 1, 2, 3 throw a char, an int, a double.
@"??_R0D@8" = external global ptr
@"??_R0H@8" = external global ptr
@char = private constant { i32, ptr } { i32 0, ptr @"??_R0D@8" }
@int = private constant { i32, ptr } { i32 0, ptr @"??_R0H@8" }

declare void @throw_kind(i32)
declare void @rethrow() noreturn
declare void @note(i32, i32) nounwind
declare i32 @__CxxFrameHandler3(...)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind

; As clang would write it: try { Loop cleanup; try { ... } catch (char) { try { ... } catch (int) { throw; } } } catch (int).
define i32 @in_slots(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
  %exception = alloca ptr
  %selector = alloca i32
  %object = alloca i32
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %outer.pad
outer.pad:
  %a = landingpad { ptr, i32 } cleanup catch ptr @char catch ptr @int
  %a.0 = extractvalue { ptr, i32 } %a, 0
  store ptr %a.0, ptr %exception
  %a.1 = extractvalue { ptr, i32 } %a, 1
  store i32 %a.1, ptr %selector
  %s1 = load i32, ptr %selector
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @char)
  %not.char = icmp ne i32 %char.id, %s1
  br i1 %not.char, label %cleanup, label %on.char
on.char:
  %e1 = load ptr, ptr %exception
  call void @landfall.eh.begincatch(ptr %e1, ptr null)
  invoke void @throw_kind(i32 %second) to label %char.done unwind label %inner.pad
char.done:
  call void @landfall.eh.endcatch()
  br label %quiet
inner.pad:
  %b = landingpad { ptr, i32 } cleanup catch ptr @int
  %b.0 = extractvalue { ptr, i32 } %b, 0
  store ptr %b.0, ptr %exception
  %b.1 = extractvalue { ptr, i32 } %b, 1
  store i32 %b.1, ptr %selector
  %inner.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.inner = icmp eq i32 %b.1, %inner.id
  br i1 %is.inner, label %on.inner, label %leave.char
on.inner:
  call void @landfall.eh.begincatch(ptr %b.0, ptr null)
  call void @note(i32 1, i32 0)
  invoke void @rethrow() to label %never unwind label %rethrown
rethrown:
  %c = landingpad { ptr, i32 } cleanup catch ptr @int
  %c.0 = extractvalue { ptr, i32 } %c, 0
  store ptr %c.0, ptr %exception
  %c.1 = extractvalue { ptr, i32 } %c, 1
  store i32 %c.1, ptr %selector
  call void @landfall.eh.endcatch()
  br label %leave.char
leave.char:
  invoke void @landfall.eh.endcatch() to label %cleanup unwind label %fatal
cleanup:
  %i = phi i32 [ 0, %outer.pad ], [ 1, %leave.char ], [ %i.next, %latch ]
  %is.odd = trunc i32 %i to i1
  br i1 %is.odd, label %odd, label %latch
odd:
  invoke void @note(i32 2, i32 %i) to label %latch unwind label %fatal
latch:
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 4
  br i1 %more, label %cleanup, label %dispatch
dispatch:
  %s2 = load i32, ptr %selector
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %s2, %int.id
  br i1 %is.int, label %on.int, label %resume
on.int:
  call void @llvm.lifetime.start.p0(ptr %object)
  %e2 = load ptr, ptr %exception
  call void @landfall.eh.begincatch(ptr %e2, ptr %object)
  %thrown = load i32, ptr %object
  call void @llvm.lifetime.end.p0(ptr %object)
  call void @landfall.eh.endcatch()
  %sum = add i32 %thrown, %i.next
  ret i32 %sum
resume:
  %e3 = load ptr, ptr %exception
  %s3 = load i32, ptr %selector
  %half = insertvalue { ptr, i32 } poison, ptr %e3, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %s3, 1
  resume { ptr, i32 } %whole
fatal:
  %d = landingpad { ptr, i32 } catch ptr null
  call void @llvm.trap()
  br label %never
never:
  unreachable
quiet:
  ret i32 0
}

; What a plain call in the first handler throws meets neither the cleanup nor the second handler.
define i32 @past_outer_pads(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %pad
pad:
  %a = landingpad { ptr, i32 } cleanup catch ptr @char catch ptr @int
  %exception = extractvalue { ptr, i32 } %a, 0
  %selector = extractvalue { ptr, i32 } %a, 1
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @char)
  %is.char = icmp eq i32 %selector, %char.id
  br i1 %is.char, label %on.char, label %cleanup
on.char:
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  call void @throw_kind(i32 %second)
  call void @landfall.eh.endcatch()
  ret i32 1
cleanup:
  call void @note(i32 1, i32 0)
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %selector, %int.id
  br i1 %is.int, label %on.int, label %resume
on.int:
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  call void @landfall.eh.endcatch()
  ret i32 2
resume:
  resume { ptr, i32 } %a
quiet:
  ret i32 0
}

; The first pad has no `cleanup`, so its code must not run for a double. The second lists only one of the tests.
define i32 @out_of_order(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw_kind(i32 %second) to label %again unwind label %both
again:
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %one
both:
  %a = landingpad { ptr, i32 } catch ptr @char catch ptr @int
  br label %shared
one:
  %b = landingpad { ptr, i32 } cleanup catch ptr @char
  br label %shared
shared:
  %pair = phi { ptr, i32 } [ %a, %both ], [ %b, %one ]
  %from = phi i32 [ 10, %both ], [ 20, %one ]
  call void @note(i32 1, i32 %from)
  %exception = extractvalue { ptr, i32 } %pair, 0
  %selector = extractvalue { ptr, i32 } %pair, 1
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %selector, %int.id
  br i1 %is.int, label %handler, label %next
next:
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @char)
  %is.char = icmp eq i32 %selector, %char.id
  br i1 %is.char, label %handler, label %resume
handler:
  %kind = phi i32 [ 2, %shared ], [ 1, %next ]
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  %result = add i32 %from, %kind
  call void @landfall.eh.endcatch()
  ret i32 %result
resume:
  resume { ptr, i32 } %pair
quiet:
  ret i32 0
}

; Each pad has its own copy of the outer cleanup and test.
define i32 @unshared(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %pad
pad:
  %a = landingpad { ptr, i32 } cleanup catch ptr @char catch ptr @int
  %a.0 = extractvalue { ptr, i32 } %a, 0
  %a.1 = extractvalue { ptr, i32 } %a, 1
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @char)
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.char = icmp eq i32 %a.1, %char.id
  br i1 %is.char, label %on.char, label %a.cleanup
on.char:
  call void @landfall.eh.begincatch(ptr %a.0, ptr null)
  invoke void @throw_kind(i32 %second) to label %done unwind label %in.handler
a.cleanup:
  call void @note(i32 1, i32 0)
  %a.is.int = icmp eq i32 %a.1, %int.id
  br i1 %a.is.int, label %on.int, label %a.resume
a.resume:
  resume { ptr, i32 } %a
in.handler:
  %b = landingpad { ptr, i32 } cleanup catch ptr @int
  %b.0 = extractvalue { ptr, i32 } %b, 0
  %b.1 = extractvalue { ptr, i32 } %b, 1
  call void @landfall.eh.endcatch()
  call void @note(i32 2, i32 0)
  %b.is.int = icmp eq i32 %b.1, %int.id
  br i1 %b.is.int, label %on.int, label %b.resume
b.resume:
  resume { ptr, i32 } %b
on.int:
  %exception = phi ptr [ %a.0, %a.cleanup ], [ %b.0, %in.handler ]
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  call void @note(i32 3, i32 0)
  br label %done
done:
  %result = phi i32 [ 1, %on.char ], [ 2, %on.int ]
  call void @landfall.eh.endcatch()
  ret i32 %result
quiet:
  ret i32 0
}

; Only the handler leads to the outer cleanup and handler, which use a value of its own.
define i32 @through_catch_all(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %pad
pad:
  %a = landingpad { ptr, i32 } catch ptr null
  %a.0 = extractvalue { ptr, i32 } %a, 0
  call void @landfall.eh.begincatch(ptr %a.0, ptr null)
  %scaled = mul i32 %first, 100
  invoke void @throw_kind(i32 %second) to label %done unwind label %in.handler
done:
  call void @landfall.eh.endcatch()
  ret i32 1
in.handler:
  %b = landingpad { ptr, i32 } cleanup catch ptr @int
  call void @landfall.eh.endcatch()
  call void @note(i32 1, i32 %scaled)
  %b.0 = extractvalue { ptr, i32 } %b, 0
  %b.1 = extractvalue { ptr, i32 } %b, 1
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %b.1, %int.id
  br i1 %is.int, label %on.int, label %resume
on.int:
  call void @landfall.eh.begincatch(ptr %b.0, ptr null)
  call void @landfall.eh.endcatch()
  ret i32 %scaled
resume:
  resume { ptr, i32 } %b
quiet:
  ret i32 0
}

; A pad with no `cleanup` need not test for its last clause, or may say that the test cannot fail.
define i32 @untested(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
  invoke void @throw_kind(i32 %second) to label %again unwind label %only.int
only.int:
  %a = landingpad { ptr, i32 } catch ptr @int
  %a.0 = extractvalue { ptr, i32 } %a, 0
  call void @landfall.eh.begincatch(ptr %a.0, ptr null)
  call void @note(i32 1, i32 0)
  call void @landfall.eh.endcatch()
  br label %again
again:
  invoke void @throw_kind(i32 %first) to label %quiet unwind label %only.char
only.char:
  %b = landingpad { ptr, i32 } catch ptr @char
  %b.0 = extractvalue { ptr, i32 } %b, 0
  %b.1 = extractvalue { ptr, i32 } %b, 1
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @char)
  %is.char = icmp eq i32 %b.1, %char.id
  br i1 %is.char, label %on.char, label %never
on.char:
  call void @landfall.eh.begincatch(ptr %b.0, ptr null)
  call void @landfall.eh.endcatch()
  ret i32 1
never:
  unreachable
quiet:
  ret i32 0
}
