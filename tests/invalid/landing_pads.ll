target triple = "x86_64-pc-windows-msvc"
@descriptor = external global ptr
@int = constant { i32, ptr } { i32 0, ptr @descriptor }
declare void @work()
declare void @use(...)
declare i32 @__CxxFrameHandler3(...)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind

define void @f(ptr %pointer) personality ptr @__CxxFrameHandler3 {
  %slot = alloca i32
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:

;--- selector_as_argument
  %pair = landingpad { ptr, i32 } cleanup
  %selector = extractvalue { ptr, i32 } %pair, 1 ; note: it comes from here
  call void (...) @use(i32 %selector) ; error: a selector can only be compared for equality
  resume { ptr, i32 } %pair
}

;--- selector_in_switch
  %pair = landingpad { ptr, i32 } catch ptr @int
  %selector = extractvalue { ptr, i32 } %pair, 1 ; note: it comes from here
  switch i32 %selector, label %done [] ; error: a selector can only be compared for equality
}

;--- selector_and_number
  %pair = landingpad { ptr, i32 } catch ptr @int
  %selector = extractvalue { ptr, i32 } %pair, 1 ; note: it comes from here
  %is = icmp eq i32 %selector, 1 ; error: a selector can only be compared for equality
  unreachable
}

;--- selector_stored_elsewhere
  %pair = landingpad { ptr, i32 } cleanup
  %selector = extractvalue { ptr, i32 } %pair, 1 ; note: it comes from here
  store i32 %selector, ptr %pointer ; error: a selector can only be compared for equality
  unreachable
}

;--- comparison_as_number
  %pair = landingpad { ptr, i32 } catch ptr @int
  %selector = extractvalue { ptr, i32 } %pair, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is = icmp eq i32 %selector, %id ; note: it comes from here
  %number = zext i1 %is to i32 ; error: can only be the condition of a branch
  unreachable
}

;--- id_alone
  %pair = landingpad { ptr, i32 } cleanup
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  call void (...) @use(i32 %id) ; error: the id of a type can only be compared with a selector
  unreachable
}

;--- exception_as_argument
  %pair = landingpad { ptr, i32 } cleanup
  %exception = extractvalue { ptr, i32 } %pair, 0 ; note: it comes from here
  call void (...) @use(ptr %exception) ; error: an exception can only be given to
  unreachable
}

;--- earlier_exception
  %first = landingpad { ptr, i32 } cleanup
  invoke void @work() to label %resume unwind label %again
again:
  %second = landingpad { ptr, i32 } cleanup ; note: this one may run in between
  br label %resume
resume:
  resume { ptr, i32 } %first ; error: the exception of the last landing pad to have run
}

;--- filter
  %pair = landingpad { ptr, i32 } filter [0 x ptr] zeroinitializer ; error: cannot have a filter
  unreachable
}

;--- bare_descriptor
  %pair = landingpad { ptr, i32 } catch ptr @descriptor ; error: name a constant `{ i32 flags, ptr type_descriptor }`
  unreachable
}

;--- return_while_unwinding
  %pair = landingpad { ptr, i32 } catch ptr null ; note: it matches here
  %exception = extractvalue { ptr, i32 } %pair, 0
  call void @use()
  ret void ; error: must be caught, and its handler ended, before `ret`
}

;--- end_without_beginning
  %pair = landingpad { ptr, i32 } cleanup
  call void @landfall.eh.endcatch() ; error: may run outside any handler
  resume { ptr, i32 } %pair
}

;--- handler_for_nothing
  %pair = landingpad { ptr, i32 } cleanup
  %exception = extractvalue { ptr, i32 } %pair, 0
  call void @landfall.eh.begincatch(ptr %exception, ptr null) ; error: when no clause matches
  unreachable
}

;--- object_elsewhere
  %pair = landingpad { ptr, i32 } catch ptr @int
  %exception = extractvalue { ptr, i32 } %pair, 0
  call void @landfall.eh.begincatch(ptr %exception, ptr %pointer) ; error: null or a static `alloca`
  unreachable
}

;--- handler_never_ended
  %pair = landingpad { ptr, i32 } catch ptr @int
  %exception = extractvalue { ptr, i32 } %pair, 0
  call void @landfall.eh.begincatch(ptr %exception, ptr %slot) ; error: before it is chosen again
  invoke void @work() to label %never unwind label %pad
never:
  unreachable
}

;--- catch_in_cleanup
  %first = landingpad { ptr, i32 } cleanup
  call void @work() ; note: the cleanup begins here
  invoke void @work() to label %resume unwind label %again ; error: a cleanup cannot catch exceptions
resume:
  resume { ptr, i32 } %first
again:
  %second = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %second, 0
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  call void @landfall.eh.endcatch()
  ret void
}
