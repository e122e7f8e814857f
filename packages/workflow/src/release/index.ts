export { type Confirmation, type Confirmed, confirmRequest } from './confirm.ts';
export {
  listRequests,
  type Proposal,
  type RequestOptions,
  requestMerge,
  requestRollback,
  requestTag,
  type Waiting,
} from './propose.ts';
