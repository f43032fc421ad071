// Made by `npm run build` from ../js.
var J={u1:Uint8Array,i2:Int16Array,i4:Int32Array,f4:Float32Array};function S(n){let e=n.slice().buffer,t={};for(let s=0;s<e.byteLength;){let[i,r]=new Uint32Array(e,s,2),d=s+8+i,p=JSON.parse(new TextDecoder().decode(new Uint8Array(e,s+8,i)));Object.assign(t,C(p,e,d)),s=d+r}return t}function C(n,e,t){if(n===null||typeof n!="object")return n;if(n.$array){let s=n.$array;return new J[s](e,t+n.offset,n.length)}if(Array.isArray(n)&&typeof n[0]!="object")return n;for(let s of Object.keys(n))n[s]=C(n[s],e,t);return n}var m=class{missing=[];constructor(e=null,t=new Map){this.whole=e,this.records=t}take(e,t){for(let[i,r]of Object.entries(t))this.records.set(i,r.slice());this.missing=e.keys.filter(i=>!this.records.has(i)),this.missing.length||(this.whole=e);let s=new Set([...e.keys,...this.whole?.keys??[]]);for(let i of this.records.keys())s.has(i)||this.records.delete(i);return!this.missing.length}bytes(e){let t=[...this.records].filter(([i])=>this.whole?.keys.includes(i)),s=t.map(([i,r])=>[i,r.length]);return new Blob([JSON.stringify({...this.whole,views:e,sizes:s}),`
`,...t.map(([,i])=>i)])}};var x=null;function y(n){return new Promise((e,t)=>{n.onsuccess=()=>e(n.result),n.onerror=()=>t(n.error)})}async function L(n){try{if(!x){let s=indexedDB.open("taco-lab",1);s.onupgradeneeded=()=>["works","records"].forEach(i=>s.result.createObjectStore(i)),x=y(s)}let e=(await x).transaction(["works","records"],"readwrite"),t=new Promise((s,i)=>{e.oncomplete=s,e.onabort=()=>i(e.error)});return(await Promise.all([n(e.objectStore("works"),e.objectStore("records")),t]))[0]}catch(e){throw x=null,e}}function _(n,e,t){return L(async(s,i)=>{let r=s.getKey(n.id);for(let[d,p]of e)i.put(p,d);return s.put(n,n.id),s.delete(t),s.transaction.commit(),!!await y(r)})}function j(n){return L(async(e,t)=>{let s=(await Promise.all(n.map(r=>y(e.get(r))))).find(Boolean);if(!s)return null;let i=await Promise.all(s.copy.keys.map(r=>y(t.get(r))));return{work:s,records:new Map(s.copy.keys.flatMap((r,d)=>i[d]?[[r,i[d]]]:[]))}})}function E(n){return L(async(e,t)=>{let s=[];for(let r of await y(e.getAll()))r.id===n||!k(r)&&Date.now()-r.time>864e5?e.delete(r.id):s.push(r);let i=new Set(s.flatMap(({copy:r})=>r.keys));for(let r of await y(t.getAllKeys()))i.has(String(r))||t.delete(r);return s.sort((r,d)=>d.time-r.time)})}function k({copy:n,edits:e}){return n.summary.length>0||e.some(({step:t})=>t)}var N="taco-lab-work",q=300;function T(){return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}function A(n){try{return n&&sessionStorage.setItem(N,n.join()),sessionStorage.getItem(N)?.split(",").filter(Boolean)??[]}catch{return[]}}var O=class{id=T();earlier=A().length>0;replaced="";written=new Set;writing=0;failure="";refusal="";movedAway=!1;leaving=!1;timer=0;tabs=new BroadcastChannel("taco-lab");openElsewhere=new Set;constructor(e){this.connection=e,this.tabs.onmessage=({data:t})=>{t.asking&&this.tabs.postMessage({open:this.id}),t.deleted===this.id&&this.save(!0),t.open&&this.openElsewhere.add(t.open)},addEventListener("pagehide",()=>this.save()),addEventListener("beforeunload",t=>this.atRisk&&t.preventDefault())}get atRisk(){let{copy:e,edits:t,answer:s}=this.connection;return!!(s?.copy&&k({copy:s.copy,edits:t})&&!this.leaving&&(this.failure||this.writing||e.missing.length))}async load(){let e=await j(A()).catch(()=>null);return this.replaced=e?.work.id??"",this.movedAway=!e,e}async save(e=!1){let{connection:t,replaced:s}=this,{whole:i,records:r}=t.copy;if(!i||t.bringingBack||this.leaving)return;let d=t.currentViews(),p={version:1,id:this.id,time:Date.now(),path:location.pathname,copy:i,edits:t.edits,views:d},f=e?new Set:this.written,u=this.written=new Set(i.keys),a=[...r].filter(([o])=>u.has(o)&&!f.has(o));A([this.id,s]),this.writing+=a.length;try{!await _(p,a,s)&&f.size&&await this.save(!0),s&&this.tabs.postMessage({deleted:s}),[...f].some(o=>!u.has(o))&&await E(),this.written.size>=u.size&&([this.failure,this.replaced]=["",""])}catch(o){this.written=new Set;let h=o instanceof DOMException&&o.name==="QuotaExceededError";this.failure=h?"its storage is full":"it does not allow this page to store anything"}this.writing-=a.length,t.changed()}saveSoon(){clearTimeout(this.timer),this.timer=setTimeout(()=>this.save(),q)}setAside(e){Object.assign(this,{id:T(),replaced:"",written:new Set,refusal:e})}async list(){this.openElsewhere.clear(),this.tabs.postMessage({asking:!0});let[e]=await Promise.all([E().catch(()=>[]),new Promise(t=>setTimeout(t,150))]);return e.filter(k)}switchTo(e){this.atRisk&&!confirm("This tab's work is not kept, and will be lost. Go on?")||(this.leaving=!0,A(e?[e.id]:[]),location.replace(e?.path??location.pathname))}async delete(e){this.leaving=e===this.id,await E(e),this.tabs.postMessage({deleted:e}),this.leaving&&this.switchTo()}};var G=4e3,H=200,Q=3e3,X=12e4,Z=3e6;function W(){let n=globalThis;return n.tacoLabConnection??=new P}var P=class extends EventTarget{id="";formerIds=new Set;channel=()=>{};onShow=()=>null;pictures={};page;players={};views={};edits=[];copy=new m;autosave=new O(this);answer=null;early=null;restoring=null;numbered=0;acknowledged=0;serial=0;postedAt=0;reporting=!1;asking=0;constructor(){super(),setInterval(()=>this.poll(),50),this.autosave.earlier&&(this.early=[],this.autosave.load().then(e=>{if(e){let{work:s,records:i}=e;Object.assign(this,{edits:s.edits,views:s.views,copy:new m(s.copy,i)}),this.numbered=s.edits.at(-1)?.number??s.copy.acknowledged}let t=this.early??[];this.early=null,t.forEach(s=>this.receive(s)),this.changed()}))}get bringingBack(){return!!(this.early||this.restoring)}get unanswered(){return this.edits.filter(({number:e})=>e>this.acknowledged)}isWith(e){return e===this.id&&!this.bringingBack}currentViews(){for(let[e,t]of Object.entries(this.players))this.views[e]=t.seen;return this.views}send(e){let t={...e,number:++this.numbered};return this.edits.push(t),this.report(),t}report(){this.reporting||(this.reporting=!0,queueMicrotask(()=>{this.reporting=!1,this.autosave.save(),this.ask()}))}async settle(){let e=this.send({page:"explore",opening:"",step:"",kind:"wait",values:[]});for(;this.bringingBack||this.acknowledged<e.number;)await new Promise(t=>this.addEventListener("change",t,{once:!0}))}takePicture(e){let{page:t,connection:s}=e.workspace,i=this.pictures[t];!(i?.workspace?.connection===s&&(i.drawn??0)>=(e.drawn??0))&&!this.formerIds.has(s)&&(this.pictures[t]=e)}receive(e){if(this.early)return void this.early.push(e);if(!this.formerIds.has(e.id)){if(e.id!==this.id&&this.meet(e),this.restoring)this.goOnRestoring(e);else if(e.number>(this.answer?.number??0)){this.answer=e,this.acknowledged=e.copy.acknowledged;let t=this.copy.whole;this.copy.take(e.copy,e.records)?(t&&e.copy.setAside>t.setAside&&this.autosave.setAside(""),this.edits=this.unanswered,this.autosave.save()):e.serial===this.serial&&this.ask()}this.changed()}}meet({id:e,restore:t}){if(this.formerIds.add(this.id),Object.assign(this,{id:e,answer:null,acknowledged:this.copy.whole?.acknowledged??0}),t.done&&t.token===this.restoring?.token){let s=this.restoring.bytes.size>5e4;this.restoring=null,s&&this.post()}else this.copy.whole&&(this.restoring={token:T(),bytes:this.copy.bytes(this.currentViews()),sent:-1},this.players={});!this.restoring&&this.unanswered.length&&this.post()}goOnRestoring({restore:e}){let{restoring:t}=this;if(!t)return;let s=e.token===t.token;if(s&&e.refusal)return Object.assign(this,{restoring:null,edits:[],views:{},acknowledged:0,copy:new m}),this.autosave.setAside(e.refusal),this.post();let i=s?e.received:0;i<=t.sent||i>=t.bytes.size||(t.sent=i,this.post())}mail(e={edits:this.unanswered,views:this.currentViews(),missing:this.copy.missing}){return this.postedAt=performance.now(),{to:this.id,serial:++this.serial,player:this.onShow(),...e}}async request(e){let[t,s,i]=[JSON.stringify(e),{"x-connection":this.id},AbortSignal.timeout(X)],r=await fetch("taco-lab-mail",{method:"POST",body:t,headers:s,signal:i});if(!r.ok)throw new Error(r.statusText);return S(new Uint8Array(await r.arrayBuffer()))}async ask(){if(!this.id||this.bringingBack||this.asking++)return;try{let t=await this.request(this.mail());t.scene&&this.takePicture(t),this.receive(t)}catch{this.restoring||this.post()}let e=this.asking>1;this.asking=0,e&&this.ask()}post(){if(!this.id||this.early)return;if(!this.restoring)return this.channel(this.mail());let{token:e,bytes:t,sent:s}=this.restoring,i=new FileReader;i.onload=()=>this.channel(this.mail({restore:{token:e,start:s,total:t.size,data:String(i.result).split(",")[1]}})),i.readAsDataURL(t.slice(s,s+Z)),this.postedAt=performance.now()}poll(){let[{answer:e},t]=[this,performance.now()-this.postedAt];this.page?.atRest()&&(this.restoring||(e?.serial??0)<this.serial?t>G&&this.post():e?.pageIsStale&&t>H?this.post():e?.working&&t>Q&&this.ask())}changed(){this.dispatchEvent(new Event("change"))}};function c(n,e={},...t){let s=document.createElement(n);for(let[i,r]of Object.entries(e))i.includes("-")||i==="role"?s.setAttribute(i,r):Object.assign(s,{[i]:r});return s.append(...t.filter(i=>i!==null&&i!==!1)),s}function v(n,e,t=""){return c("button",{type:"button",title:t,onclick:e},n)}function M(n,e){n.textContent!==e&&(n.textContent=e)}var U=`:host {
  --paper: var(--st-background-color);
  --ink: var(--st-text-color);
  --line: color-mix(in srgb, var(--ink) 20%, var(--paper));
  --danger: color-mix(in srgb, #e02020 75%, var(--ink));
  font: 14px/1.35 var(--st-font);
}

p,
h2 {
  margin: 0;
  outline: none;
  overflow-wrap: anywhere;
}

h2 {
  flex: 1;
  font-size: 1.15em;
}

button,
section,
dialog {
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--paper);
  color: var(--ink);
  font: inherit;
}

button {
  padding: 0.25em 0.65em;
  cursor: pointer;
}

.status {
  position: fixed;
  z-index: 999991;
  top: 0.6rem;
  right: 3.4rem;
}

.primary {
  background: var(--st-primary-color);
  color: var(--paper);
}

.danger,
.warning {
  color: var(--danger);
  font-weight: 600;
}

.muted {
  opacity: 0.76;
}

section {
  inset: 2.9rem 0.75rem auto auto;
  width: min(26em, 100vw - 3.5rem);
  max-height: 75vh;
  padding: 0.8em 1em;
  box-shadow: 0 4px 20px #0004;

  > * + :not(:empty) {
    margin-top: 0.6em;
  }
}

article {
  padding: 0.6em 0;
  border-top: 1px solid var(--line);
}

header,
footer,
dialog[open] {
  display: flex;
  align-items: center;
  gap: 0.5em;

  span {
    flex: 1;
  }
}

dialog::backdrop {
  background: color-mix(in srgb, var(--paper) 60%, transparent);
}
`;var te=["--st-background-color","--st-text-color","--st-primary-color","--st-font"],D="taco-lab-saved-work";function z(n,e){let t=document.getElementById(D)??se(n);for(let s of te)t.style.setProperty(s,e.getPropertyValue(s))}function se(n){let{autosave:e}=n,[t,s]=[c("p",{className:"warning",role:"alert"}),c("div")],i="It is kept in this browser, and not on the server. On a shared computer, delete it when you finish.",r=()=>v("Start afresh",()=>e.switchTo(),"The present work stays in this list"),d=v("Close",()=>p.hidePopover()),p=c("section",{popover:"auto","aria-label":"Your work"},c("header",{},c("h2",{},"Your work"),r(),d),t,s,c("p",{className:"muted"},i)),f=c("button",{className:"status",popoverTargetElement:p,onclick:()=>h()}),u=c("dialog",{oncancel:()=>!1},c("p",{tabIndex:-1},"Bringing back your work\u2026"),r()),a=document.body.appendChild(c("div",{id:D}));a.attachShadow({mode:"open"}).append(c("style",{},U),f,p,u);function o(l){let[g,w]=[l.id===e.id,e.openElsewhere.has(l.id)],b=new Date(l.time).toLocaleString([],{dateStyle:"medium",timeStyle:"short"}),B=v("Delete",()=>{B.className&&e.delete(l.id).then(h),Object.assign(B,{className:"danger",textContent:"Delete for good?"})}),R=v(w?"Open a copy":"Continue",()=>e.switchTo(l));return R.className="primary",c("article",{},...l.copy.summary.map(F=>c("p",{},F)),c("footer",{},c("span",{className:"muted"},g?"Open in this tab":w?"Open in another tab":b),!w&&B,!g&&R))}async function h(){let l=await e.list();return s.replaceChildren(...l.length?l.map(o):[c("p",{},"Nothing is kept yet.")]),l}function V(){n.bringingBack&&!u.open&&u.showModal(),n.bringingBack||u.close();let l=n.answer?.copy,g=l&&k({copy:l,edits:n.edits}),w=g&&e.failure;M(f,g?w?"Work not kept":e.atRisk?"Keeping\u2026":"Work kept":"Your work"),f.classList.toggle("danger",!!w);let b=w?`This browser cannot keep your work, because ${w}. Before you leave, use Save and share or download your table.`:e.refusal&&`Your earlier work could not be brought back, and is still kept below. ${e.refusal}`;b&&b!==t.textContent&&h().then(()=>p.showPopover()),M(t,b)}let I=!1;async function $(){if(I||e.earlier&&!e.movedAway)return;I=!0,(await h()).filter(({id:g})=>g!==e.id).some(({id:g})=>e.movedAway||!e.openElsewhere.has(g))&&p.showPopover()}for(let l of[V,$])n.addEventListener("change",l),l();return a}var Y=n=>new Promise(e=>setTimeout(e,n));function K(n,e){let t=document.querySelector(e.root)??document.body,[s,i,r]=[!0,-1/0,!1];new MutationObserver(()=>{let a=s;s=t.matches(e.connected),s&&!a&&n.post()}).observe(t,{attributes:!0});async function d(a){if(a.ariaBusy)return;a.ariaBusy="true";for(let{clock:h}of Object.values(n.players))h.playing&&h.toggle();let o=[...a.closest("[class*=st-key-]")?.classList??[]].find(h=>h.startsWith("st-key-"));for(await n.settle();n.answer?.pageIsStale||!t.matches(e.idle);)await Y(30);[a.ariaBusy,r]=[null,!0],(a.isConnected?a:t.querySelector(`.${o} button`))?.click(),r=!1}function p(a){let o=a.target;o.shadowRoot||(i=performance.now());let h=o.closest(e.waitsForEdits);!h||r||(a.stopPropagation(),d(h))}async function f(a){let{texts:o}=n.players;!o||!a.target.closest(e.picksRows)||(o.set({picking:o.picking+1}),await Y(400),await n.settle(),o.set({picking:o.picking-1}))}let u=0;return document.addEventListener("input",({target:a})=>{let o=a;if(!o.matches(e.keptWhileTyping))return;let h=new KeyboardEvent("keydown",{key:"Enter",ctrlKey:!0,bubbles:!0});clearTimeout(u),u=window.setTimeout(()=>o.dispatchEvent(h),700)}),document.addEventListener("pointerdown",({target:a})=>{let o=a;!o.shadowRoot&&!o.closest(e.waitsForEdits)&&n.asking>1&&n.post()},!0),document.addEventListener("click",p,!0),document.addEventListener("pointerup",f,!0),{atRest:()=>s&&t.matches(e.idle)&&performance.now()-i>400}}function ne({data:n,parentElement:e,setStateValue:t}){let s=S(n),i=W();i.channel=r=>e.isConnected&&t("mail",r),i.page??=K(i,s.appState),z(i,getComputedStyle(e.host)),i.receive(s)}export{ne as default};
