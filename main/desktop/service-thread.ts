import { parentPort } from 'node:worker_threads';
import { createService } from '../service/service.ts';
import { listenToThread } from '../service/threads/thread-calls.ts';

if (parentPort) listenToThread(parentPort, (onEvent) => createService({ onEvent, schedules: true }));
