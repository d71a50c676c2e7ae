import { z } from 'zod';

// zod would try `new Function`, which the page's content security policy forbids.
z.config({ jitless: true });
