// A thrown symbol is not shown.
throw Symbol('odd');
