import { z } from 'zod';

// zod would try `new Function`, which the page's content security policy forbids.
// main.tsx imports this file first, before any schema is built.
z.config({ jitless: true });
