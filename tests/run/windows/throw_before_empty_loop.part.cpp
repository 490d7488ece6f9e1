extern "C" void raise_int(int value) { throw value; }
