// Before Node 22 a DOMException is set out like any other object.
throw new DOMException('too late', 'TimeoutError');
