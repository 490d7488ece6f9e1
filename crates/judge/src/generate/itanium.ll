; How programs for Linux throw and jump, and what runs a scenario there.

@buffer = weak global [64 x i64] zeroinitializer
@_ZTIi = external constant ptr
@_ZTIj = external constant ptr
@throws.int = internal constant [2 x ptr] [ptr @_ZTIi, ptr null]
@throws.unsigned = internal constant [2 x ptr] [ptr @_ZTIj, ptr @destroy]

declare i32 @_setjmp(ptr) nounwind returns_twice
declare void @_longjmp(ptr, i32) noreturn nounwind
declare ptr @__cxa_allocate_exception(iPTR) nounwind
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
declare void @__cxa_rethrow() noreturn
declare ptr @__cxa_begin_catch(ptr) nounwind
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define internal void @destroy(ptr %exception) {
  call void @observe(i64 99)
  ret void
}

define internal void @throw.if.inlined(i1 %leaves, ptr %kind) {
  br i1 %leaves, label %leave, label %stay
leave:
  %exception = call ptr @__cxa_allocate_exception(iPTR 4)
  store i32 77, ptr %exception
  %type = load ptr, ptr %kind
  %second = getelementptr ptr, ptr %kind, i32 1
  %destructor = load ptr, ptr %second
  call void @__cxa_throw(ptr %exception, ptr %type, ptr %destructor)
  unreachable
stay:
  ret void
}

define weak void @jump.if(i1 %leaves) nounwind memory(read, inaccessiblemem: readwrite) {
  br i1 %leaves, label %leave, label %stay
leave:
  call void @_longjmp(ptr @buffer, i32 1)
  unreachable
stay:
  ret void
}

define internal void @run(ptr %scenario, i32 %input) personality ptr @__gxx_personality_v0 {
  %again = call i32 @_setjmp(ptr @buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %start, label %done
start:
  %hash = invoke i64 %scenario(ptr @private, i32 %input) to label %returned unwind label %thrown
returned:
  call void @observe(i64 %hash)
  br label %done
thrown:
  %pad = landingpad {ptr, i32} catch ptr null
  %exception = extractvalue {ptr, i32} %pad, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  br label %done
done:
  %ending = phi i32 [0, %returned], [1, %thrown], [2, %0]
  call void @after(i32 %ending)
  ret void
}

