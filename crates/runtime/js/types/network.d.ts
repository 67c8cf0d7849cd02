interface RealResponse {
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Uint8Array;
}

interface RealFailure {
  cause: 'blocked' | 'refused' | 'hostNotFound' | 'reset' | 'stalled' | 'tooLarge';
  detail: string;
}

interface Visit {
  port: number;
  method: string;
  path: string;
  body: string;
}

/** The head of an HTTP/1 message. A request has `method` and `url`, a response `status` and `reason`. */
interface MessageHead {
  length: number;
  minor: number;
  method: string;
  url: string;
  status: number;
  reason: string;
  /** Names and values in turn. */
  fields: string[];
}

interface Bindings {
  /** What lies outside the simulation, and the plumbing of HTTP. */
  network: {
    siteUrl: string | undefined;
    realLoopback: boolean;
    /** Registers a real request, and gives what is known of its answer. */
    request(
      method: string,
      url: string,
      headers: [string, string][],
      body: Uint8Array,
    ): { latency: number; response?: RealResponse; failure?: RealFailure };
    stopAtResponseLimit(): never;
    visits: Visit[];
    /** Records the reply to a visit so far. */
    noteReply(visit: number, text: string): void;
    /** The run's age, too coarse to count as a read of the clock. */
    wholeSeconds(): number;
    isIpv6(text: string): boolean;
    /** Gives the head at the start of `bytes`, what is wrong with it, or undefined if it is not whole yet. */
    parseHead(bytes: Uint8Array, isRequest: boolean): MessageHead | string | undefined;
  };
}
