import type { KeyRing } from '../model/key-ring.ts';
import { answerCalls, callsOver } from '../service/threads/port-calls.ts';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { createService } from '../service/service.ts';
import { listenToThread } from '../service/threads/thread-calls.ts';

const ports = workerData as Record<'keyRing' | 'network', MessagePort>;

if (parentPort) {
  listenToThread(parentPort, (onEvent) => {
    const keyRing = callsOver<KeyRing>(ports.keyRing, ['encrypt', 'decrypt']);
    const service = createService({ onEvent, schedules: true, keyRing });
    answerCalls(ports.network, service.windowNetwork);
    return service;
  });
}
